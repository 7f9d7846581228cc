"""Headless Chromium. The async API leaves no event loop behind for other tests to trip over."""

import os
import shutil
from inspect import iscoroutinefunction

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from rapsheet.client import Client
from tests.browser.visitor import WIDE, Visitor

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A page's command ids and client seeds decide the dice, so they follow from the test's seed too.
# A cookie counts the loads, since no command id may come twice.
SEED_CRYPTO = """(seed) => {
    if (!location.protocol.startsWith("http")) return;
    const loads = Number(/loads=(\\d+)/.exec(document.cookie)?.[1] ?? 0) + 1;
    document.cookie = `loads=${loads}; path=/`;
    let state = (BigInt(seed) << 16n) + BigInt(loads);
    const next = () => (state = BigInt.asUintN(64, state * 6364136223846793005n + 1n)) >> 56n;
    crypto.getRandomValues = (bytes) => (bytes.set(bytes.map(() => Number(next()))), bytes);
}"""


# A worker starts one browser, so these tests and their fixtures all run in its event loop.
shares_the_browser = pytest.mark.asyncio(loop_scope="session")


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(name, obj):
    if name.startswith("test_"):
        pytest.mark.slow(shares_the_browser(obj) if iscoroutinefunction(obj) else obj)


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def browser():
    if not CHROMIUM:
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("Put chromium on PATH, or its path in CHROMIUM.")
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield launched
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, stack, seed):
    """Makes visitors, who share nothing. The test fails if any one's console shows an error.

    Unless a visitor is `guarded`, new buttons work at once, which saves 0.4 s a click.
    It asks for `stack` so that the pages close before the servers that they call.
    """
    visitors = []

    async def new_visitor(server, *, guarded=False, **options):
        options = {"viewport": WIDE, "reduced_motion": "reduce"} | options
        context = await browser.new_context(**options)
        await context.add_init_script(f"({SEED_CRYPTO})({seed + len(visitors)})")
        visitors.append(Visitor(await context.new_page(), server.http_url))
        if not guarded:
            await visitors[-1].set_arming_delay(0)
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        await visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def sit(visit, server, stack):
    """Starts a game between visitors. Returns its id, and each one's browser and client."""

    async def sit(game_type="duel", names=("Red", "Blue"), on=server, **terms):
        clients = [stack.enter_context(Client(on.address)) for _ in names]
        players = [client.create_player(name) for client, name in zip(clients, names, strict=True)]
        visitors = [await visit(on) for _ in names]
        game = clients[0].create_game(game_type, len(names), **terms)
        for visitor, client, player, name in zip(visitors, clients, players, names, strict=True):
            visitor.client, visitor.name = client, name
            await visitor.become(player, name)
            await visitor.open(game.id)
        for client in clients:
            game = client.join_game(game.id)
        first = game.waiting_for[0]
        return game.id, *visitors[first:], *visitors[:first]

    return sit


@pytest.fixture
def take_over(visit, server):
    """Seats a browser at a position that `positions.reach` has brought about."""

    async def seat_a_browser(game, players, **options):
        visitor = await visit(server, **options)
        await visitor.become(players[game.your_seat])
        await visitor.open(game.id)
        await visitor.reaches(game.version)
        return visitor

    return seat_a_browser
