"""A player moves to other browsers, recovers their account, and signs in with a real issuer."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.inspection import inspect
from tests.browser.visitor import SMALL_PHONE, Visitor
from tests.frontends.node import ROOT, installed, needs_node
from tests.ledger.scenes import rated_game, start_rated
from tests.support.api import next_move

STORED = "JSON.parse(localStorage.getItem('rapsheet.player'))"


@pytest.fixture
def with_issuer(stack, start_server):
    """Starts a server whose page signs in with `issuer.mjs`."""

    def start(*options):
        with installed(ROOT / "clients" / "web") as package:
            command = "node", Path(__file__).with_name("issuer.mjs")
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            node = stack.enter_context(subprocess.Popen(command, cwd=package, **pipes))
            stack.callback(node.kill)
            url = next(line for line in node.stdout if line.startswith("http")).strip()
        issuer = "--issuer", url, "--issuer-jwks", f"{url}/jwks", "--issuer-client-id", "table"
        server = start_server(*issuer, *options)
        print(f"{server.http_url}/", file=node.stdin, flush=True)
        assert "ready\n" in node.stdout
        return server

    return start


async def veteran(visitor, api, name="Red"):
    """Makes the visitor a guest with a rating and a running game, in which it is their turn."""
    await visitor.enter_lobby(name)
    stored = await visitor.page.evaluate(STORED)
    players = [api.with_token(stored["token"], stored["id"]), api.guest("Blue")]
    rated_game(*players)
    running = start_rated(players)
    while (turn := next_move(running, players))[0] is not players[0]:
        turn[0].SubmitMove(**turn[1])
    return players[0], running


async def has_everything(visitor, name, player, running):
    await expect(visitor.region("Your games")).to_contain_text("1 waits for you")
    assert (await visitor.page.evaluate(STORED))["id"] == player.player_id
    await visitor.page.get_by_role("banner").get_by_role("link", name=name).click()
    await expect(visitor.region("Duel rating")).to_contain_text("Won against Blue")
    await visitor.open(running)
    await visitor.choices.first.wait_for()


async def open_account(visitor):
    await visitor.page.get_by_role("link", name="Account", exact=True).click()


async def enter_code(visitor, typed):
    await visitor.page.get_by_label("Your code").fill(typed)
    await visitor.button("Check it").click()


async def sign_in(visitor, name):
    await visitor.button("Sign in").click()
    await visitor.page.get_by_placeholder("Enter any login").fill(name)
    await visitor.page.get_by_placeholder("and password").fill("any")
    await visitor.button("Sign-in").click()
    await visitor.button("Continue").click()


def addresses_sent(*visitors):
    """A list that grows with the addresses and referrers that reach any server."""
    sent = []
    for visitor in visitors:
        visitor.page.on(
            "request",
            lambda each: sent.extend([each.url.partition("#")[0], each.headers.get("referer", "")]),
        )
    return sent


async def test_a_player_moves_by_a_link_and_recovers_when_all_storage_is_gone(visit, server, api):
    first, second, third = visitors = [await visit(server) for _ in range(3)]
    sent = addresses_sent(*visitors)
    player, running = await veteran(first, api)
    await open_account(first)
    await first.button("Make a transfer code").click()
    await first.button("Make a recovery code").click()
    link = await first.page.get_by_label("Or open this link there").input_value()
    recovery = await first.region("Recovery code").locator(".code").inner_text()
    async with first.page.expect_download() as download:
        await first.button("Save as a file").click()
    saved = (await (await download.value).path()).read_text()
    await expect(first.page.locator(".qr path")).to_have_attribute("d", re.compile("^M4 4h1"))

    await second.page.goto(link)
    await expect(second.page.get_by_role("heading", level=1)).to_have_text("Go on as Red?")
    await second.button("Open this account").click()
    await has_everything(second, "Red", player, running)

    for visitor in first, second:
        await visitor.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        await visitor.page.goto("about:blank")
    await third.page.goto(third.url)
    await third.page.get_by_role("link", name="Enter a code").click()
    await enter_code(third, link)
    await expect(third.page.get_by_role("alert")).to_contain_text("mistyped, used or expired")
    await enter_code(third, saved)
    await third.button("Open this account").click()
    await has_everything(third, "Red", player, running)

    written = " ".join(sent) + server.log_path.read_text()
    assert not [each for each in (link[-19:], recovery, player.token) if each in written]
    third.excuse_failed_requests()


async def test_a_guest_is_warned_before_a_code_replaces_them(visit, server, api):
    visitor, code = await visit(server, viewport=SMALL_PHONE), api.guest("Red").CreateTransferCode()
    await visitor.enter_lobby("Violet")
    await visitor.page.goto(f"{visitor.url}/#/code/{code.code}")
    await expect(visitor.page.locator(".warning")).to_contain_text("You are Violet")

    await visitor.page.get_by_role("link", name="make a recovery code").click()
    await visitor.button("Make a recovery code").click()
    await visitor.page.locator(".code").wait_for()
    await visitor.page.goto(f"{visitor.url}/#/code/{code.code}")

    await expect(visitor.page.locator("main")).to_contain_text("This signs Violet out")
    await visitor.button("Open this account").click()
    await expect(visitor.page.get_by_role("banner")).to_contain_text("Red")


async def test_signing_out_everywhere_spares_this_browsers_other_tab(visit, server, api):
    here, elsewhere = await visit(server), await visit(server)
    player, running = await veteran(here, api)
    tab = Visitor(await here.page.context.new_page(), here.url)
    # This tab learns of it from the server alone.
    await tab.page.add_init_script(
        "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    )
    await elsewhere.become(player, "Red")
    for visitor in tab, elsewhere:
        await visitor.open(running)
        await visitor.choices.first.wait_for()

    await open_account(here)
    await here.button("Sign out everywhere").click()
    await here.button("End all your codes too?").click()

    await expect(here.region("Signing out")).to_contain_text("Every other device is signed out")
    await expect(elsewhere.page.get_by_text("signed out from elsewhere")).to_be_visible()
    await expect(elsewhere.choices).to_have_count(0)
    await tab.page.reload()
    await tab.choices.first.wait_for()
    for visitor in here, elsewhere:
        visitor.excuse_failed_requests()


@needs_node
async def test_a_guest_signs_in_and_keeps_everything(visit, with_issuer, connect):
    server = with_issuer()
    first, second = await visit(server), await visit(server, viewport=SMALL_PHONE)
    sent = addresses_sent(first, second)
    player, running = await veteran(first, connect(server))
    await open_account(first)

    await sign_in(first, "Ada")

    await expect(first.region("Sign-in")).to_contain_text("opens this account on any device")
    assert first.page.url == f"{server.http_url}/#/account"
    await inspect(first, "account-signed-in")
    await first.page.get_by_role("link", name="Back to the lobby").click()
    await has_everything(first, "Ada", player, running)

    await second.enter_lobby("Violet")
    await open_account(second)
    await sign_in(second, "Ada")
    await expect(second.page.locator("main")).to_contain_text("cannot be merged")
    await second.button("Open this account").click()
    await second.button("Lose the other account?").click()
    await second.page.get_by_role("link", name="Back to the lobby").click()
    await has_everything(second, "Ada", player, running)
    assert not [each for each in sent if re.search("[?&](code|id_token|access_token)=", each)]
    for visitor in first, second:
        visitor.excuse_failed_requests()


@needs_node
async def test_without_guests_one_signs_in_and_the_next_person_is_asked_again(visit, with_issuer):
    visitor = await visit(with_issuer("--no-guests"))
    page = visitor.page
    await page.goto(f"{visitor.url}/#code=forged&state=x")
    await expect(page.get_by_role("alert")).to_contain_text("begun elsewhere")
    await inspect(visitor, "not-signed-in")
    await visitor.button("OK").click()
    await visitor.button("Sign in").click()
    await page.get_by_role("link", name="Cancel").click()
    await expect(page.get_by_role("alert")).to_contain_text("cancelled")
    await visitor.button("OK").click()

    await sign_in(visitor, "Ada")
    await expect(page.get_by_role("banner")).to_contain_text("Ada")
    assert (await page.evaluate(STORED))["renewAt"]
    await visitor.button("Sign out").click()

    await visitor.button("Sign in").click()
    await page.get_by_placeholder("Enter any login").wait_for()
    visitor.excuse_failed_requests()
