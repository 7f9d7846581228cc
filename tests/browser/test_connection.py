"""One notice tells of an outage on every page, and nothing else on the page contradicts it."""

from playwright.async_api import expect

from tests.archive.scenes import Played, await_archived
from tests.browser.inspection import inspect
from tests.browser.visitor import SMALL_PHONE
from tests.support.proxy import Proxy
from tests.support.site import KEYS

CLOCK = {"bank": {"seconds": 600}}


async def test_each_page_says_that_the_device_is_offline(visit, server, api):
    game_id, players = api.start_game(clock=CLOCK)
    game, visitor = api.game(game_id), await visit(server, viewport=SMALL_PHONE)
    page, offline = visitor.page, visitor.page.context.set_offline
    await visitor.become(players[game.waiting_for[0]])

    await page.goto(visitor.url)
    await visitor.search()
    await offline(True)
    await expect(visitor.outage).to_have_text("You are offline. Reconnecting…")
    await expect(visitor.region("Your search")).to_contain_text("waits for the connection")
    await expect(visitor.region("Your search")).not_to_contain_text("0:")
    await offline(False)
    await expect(visitor.region("Your search")).to_contain_text("Looking for players")
    await visitor.button("Cancel").click()

    await visitor.open(f"{game_id}/replay")
    caption = page.locator(".scrubber p")
    first = await page.get_by_role("slider").input_value()
    await offline(True)
    await visitor.button("Next event").click()
    await expect(caption).to_have_text(f"{first} / {game.version} Waiting for the server…")
    await offline(False)
    await expect(caption).to_contain_text(f"{int(first) + 1} / ")

    await visitor.open(game_id)
    await visitor.targets.first.wait_for()
    await offline(True)
    await visitor.targets.first.click()
    await expect(visitor.prompt).to_contain_text("Sending your move…")
    await expect(visitor.outage).to_contain_text("The clocks run on.")
    await inspect(visitor, "offline")
    await offline(False)
    await expect(visitor.prompt).to_contain_text("Pick a die for your action")
    await expect(visitor.outage).to_have_count(0)
    visitor.excuse_failed_requests()


async def test_the_clock_stands_still_while_the_server_is_down(visit, start_server, connect):
    server = start_server()
    game_id, players = connect(server).start_game(clock=CLOCK)
    visitor = await visit(server, viewport=SMALL_PHONE)
    await visitor.page.clock.install()
    await visitor.become(players[0])
    await visitor.open(game_id)
    await visitor.page.get_by_role("link", name="Replay").scroll_into_view_if_needed()
    assert await visitor.page.evaluate("scrollY") > 100

    server.stop()

    await expect(visitor.outage).to_contain_text("the clocks get this time back")
    await expect(visitor.outage).to_be_in_viewport(ratio=1)
    await expect(visitor.prompt).to_be_in_viewport(ratio=1)
    shown = await visitor.page.get_by_role("timer").all_inner_texts()
    await visitor.page.clock.fast_forward(20_000)
    await visitor.page.get_by_text("How to play").click()
    assert await visitor.page.get_by_role("timer").all_inner_texts() == shown
    server.start()
    await expect(visitor.outage).to_have_count(0)
    visitor.excuse_failed_requests()


async def test_a_server_whose_store_hangs_is_out_of_reach(visit, start_server, start_redis, stack):
    proxy = stack.enter_context(Proxy(start_redis().port))
    visitor = await visit(start_server("--redis", proxy.url))
    await visitor.page.goto(visitor.url)
    await visitor.region("Open tables").wait_for()

    with proxy.partitioned():
        await expect(visitor.outage).to_have_text("The server is out of reach. Reconnecting…")

    await expect(visitor.outage).to_have_count(0)
    visitor.excuse_failed_requests()


async def test_a_replay_says_that_the_archive_is_away(
    visit, start_server, start_redis, connect, tmp_path
):
    redis, folder = start_redis(), tmp_path / "archive"
    options = "--partitions", "1", "--archive", folder, "--archive-after", "0"
    server = start_server("--redis", redis.url, *KEYS, *options)
    game = Played(connect(server))
    await_archived(redis.client, game.id)
    server.stop()
    away = folder.rename(tmp_path / "away")
    server.start()
    visitor = await visit(server)

    await visitor.open(f"{game.id}/replay")

    await expect(visitor.page.get_by_role("alert")).to_contain_text("in the archive, which is out")
    await expect(visitor.outage).to_have_count(0)
    away.rename(folder)
    await expect(visitor.page.get_by_role("slider")).to_be_visible()
    visitor.excuse_failed_requests()
