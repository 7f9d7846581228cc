"""Reloads, restarts and tokens that run out."""

import shutil
from random import Random

from playwright.async_api import expect

from rapsheet.v1.table_pb2 import GameStarted
from tests.browser.inspection import inspect
from tests.recovery.scenes import FEW_PARTITIONS, roll_back, snapshot
from tests.recovery.test_rollback import end_after_snapshot

STORED = "JSON.parse(localStorage.getItem('rapsheet.player'))"


async def play_a_bot(visitor):
    await visitor.enter_lobby("Red")
    await visitor.region("Duel").get_by_role("button", name="Play a bot").click()
    await visitor.targets.first.wait_for()


async def test_a_game_goes_on_after_a_reload_and_after_a_crash(visit, start_process, connect):
    server = start_process()
    api, visitor = connect(server), await visit(server)
    await play_a_bot(visitor)
    await visitor.play(Random(1), clicks=5)
    await visitor.choices.first.wait_for()
    story = await visitor.log.inner_text()

    await visitor.page.reload()
    await visitor.choices.first.wait_for()
    assert await visitor.log.inner_text() == story

    before = api.game(visitor.game_id).version
    server.kill()
    await expect(visitor.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    await expect(visitor.page.get_by_text("Reconnecting")).to_be_hidden()
    await visitor.play(Random(2), clicks=5)
    await visitor.choices.first.wait_for()

    events = api.events(visitor.game_id)
    assert len(events) > before
    start = next(event for event in events if event.payload.Is(GameStarted.DESCRIPTOR))
    await expect(visitor.log.locator("p")).to_have_count(len(events) - start.version + 1)
    visitor.excuse_failed_requests()


async def test_the_page_goes_back_with_a_server_that_has_lost_moves(
    visit, start_process, connect, tmp_path
):
    server = start_process()
    api, visitor = connect(server), await visit(server)
    await play_a_bot(visitor)
    backed_up = api.game(visitor.game_id).version
    server.stop()
    shutil.copytree(server.data_dir, tmp_path / "backup")
    server.start()
    await visitor.region("Dice").get_by_role("button").first.click()
    await expect(visitor.log).to_contain_text("Red places")

    server.stop()
    shutil.rmtree(server.data_dir)
    shutil.copytree(tmp_path / "backup", server.data_dir)
    server.start()

    await visitor.reaches(backed_up)
    await expect(visitor.log).not_to_contain_text("Red places")
    await visitor.region("Dice").get_by_role("button").first.click()
    await expect(visitor.log).to_contain_text("Red places")
    visitor.excuse_failed_requests()


async def test_a_player_whom_the_server_has_forgotten_watches_and_starts_afresh(visit, server, api):
    visitor = await visit(server)
    await play_a_bot(visitor)
    api.with_token((await visitor.page.evaluate(STORED))["token"]).DeletePlayer()

    await expect(visitor.page.get_by_text("no longer knows you.")).to_be_visible()
    await expect(visitor.prompt).to_contain_text("Game over")
    await visitor.page.get_by_role("link", name="start afresh").click()
    await expect(visitor.page.get_by_label("Your name")).to_have_value("")
    await visitor.come_in("Violet")
    await expect(visitor.region("Your games")).to_contain_text("no games yet")
    visitor.excuse_failed_requests()


async def test_a_guest_token_is_renewed_before_it_runs_out(visit, server, api):
    visitor = await visit(server)
    await visitor.page.clock.install()
    await visitor.enter_lobby("Red")
    first = await visitor.page.evaluate(STORED)

    async with visitor.page.expect_response("**/RefreshToken"):
        await visitor.page.clock.fast_forward("02:00:00")

    await visitor.page.wait_for_function(f"old => {STORED}.renewAt != old", arg=first["renewAt"])
    renewed = await visitor.page.evaluate(STORED)
    assert renewed["renewAt"] > first["renewAt"]
    assert api.with_token(renewed["token"]).GetPlayer().player_id == first["id"]


async def test_a_rollback_says_that_the_game_has_become_casual(
    visit, start_server, start_redis, connect, tmp_path
):
    redis = start_redis()
    api = connect(server := start_server("--redis", redis.url, *FEW_PARTITIONS))
    game_id, players, rdb = end_after_snapshot(
        api, lambda: snapshot(tmp_path / "dump.rdb", "-p", redis.port)
    )
    server.stop()
    roll_back(redis, rdb)
    server.start()
    visitor = await visit(server)
    await visitor.become(players[0])

    await visitor.open(game_id)

    await expect(visitor.notice).to_contain_text("A casual game: the server was restored")
    await expect(visitor.page.get_by_role("banner")).to_contain_text("Casual")
    await inspect(visitor, "rollback")
    players[1].Resign(game_id=game_id)
    await expect(visitor.prompt).to_contain_text("It counts for no rating")
    visitor.excuse_failed_requests()
