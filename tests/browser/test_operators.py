"""What operators add: a game, a board, their own sign-in, and pages on other origins."""

import json
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import jwt
import pytest
from playwright.async_api import expect

from rapsheet.domain.chase import Chase
from tests.support.plugins import with_plain

CALL = """async (server) => {
    const call = (method, body, headers) => fetch(`${server}/rapsheet.v1.PlayerService/${method}`, {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        body: JSON.stringify(body),
    }).then((response) => response.json());
    try {
        const { token } = await call("CreatePlayer", { displayName: "Red" });
        return (await call("GetPlayer", {}, { authorization: `Bearer ${token}` })).displayName;
    } catch (error) {
        return error.message;
    }
}"""


async def test_a_game_with_no_table_is_played_from_its_descriptions(
    visit, start_process, connect, tmp_path
):
    server = start_process(env=with_plain(tmp_path, "pig"))
    api, visitor = connect(server), await visit(server)
    await visitor.enter_lobby("Red")
    await visitor.new_table(api.DescribeGameType(game_type="pig").title, Goal=20)
    await visitor.button("Random").click()

    await expect(visitor.region("Position")).to_contain_text("At stake")
    await visitor.play(Random(1))

    assert api.game(visitor.game_id).result.winners
    await expect(visitor.log).to_contain_text("Red rolls")


async def test_a_slanted_board_in_other_units_is_drawn_and_played(visit, start_server, tmp_path):
    city = json.loads(Chase.builtin_content["standard"])
    for space in city["spaces"]:
        x, y = space["x"], space["y"]
        space |= {"x": 4000 + 90 * x + 25 * y, "y": 900 + 100 * y - 12 * x}
        space.pop("side", None)
    file = {"game_type": "chase", "name": "slanted", "content": city}
    (tmp_path / "slanted.json").write_text(json.dumps(file))
    visitor = await visit(start_server("--content-dir", tmp_path))
    await visitor.enter_lobby("Red")
    await visitor.new_table("Chase", Board_or_mix="Slanted")
    await visitor.button("Random").click()

    await visitor.play(Random(1), clicks=3)

    await expect(visitor.log).to_contain_text("Red drives to")
    for corner in ("Red Factory", "Blue Factory", "South Road 21"):
        space = visitor.page.locator(f".city g:has(> title:text-is('{corner}'))").first
        await expect(space).to_be_in_viewport(ratio=1)


async def test_a_server_without_guests_asks_for_a_token(visit, start_process):
    secret = "s" * 32
    issuer = ["--issuer", "club", "--issuer-audience", "table", "--issuer-algorithm", "HS256"]
    server = start_process("--no-guests", *issuer, env={"RAPSHEET_ISSUER_KEY": secret})
    claims = {"iss": "club", "aud": "table", "sub": "7", "name": "Red", "exp": time.time() + 3600}
    visitor = await visit(server)
    await visitor.page.goto(server.http_url)

    await visitor.page.get_by_label("Your token").fill(jwt.encode(claims, secret))
    await visitor.button("Come in").click()
    await visitor.button("Sign out").wait_for()
    await visitor.region("Duel").get_by_role("button", name="Play a bot").click()

    await expect(visitor.prompt).to_contain_text("Your move")


@pytest.fixture
def start_site(stack, tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')

    def start():
        handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
        site = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=site.serve_forever, daemon=True).start()
        stack.callback(site.shutdown)
        return f"http://127.0.0.1:{site.server_port}"

    return start


async def test_a_page_on_another_origin_works_only_if_allowed(
    browser, server, start_server, start_site
):
    friend, stranger = start_site(), start_site()
    sharing, page = start_server("--allowed-origins", friend), await browser.new_page()

    async def outcome(site, called):
        await page.goto(site)
        return await page.evaluate(CALL, called.http_url)

    assert await outcome(friend, sharing) == "Red"
    assert await outcome(stranger, sharing) == "Failed to fetch"
    assert await outcome(friend, server) == "Failed to fetch"
