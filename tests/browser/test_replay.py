"""The web replay: its address and link, its analysis, and exports that are dropped on the page."""

import gzip
import json
import re
from random import Random

import pytest
from playwright.async_api import expect

from rapsheet.client import Client
from rapsheet.testing import LocalGame
from tests.browser.inspection import inspect
from tests.browser.visitor import LAPTOP, SMALL_PHONE
from tests.support.api import play

CLIPBOARD = ["clipboard-read", "clipboard-write"]
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "<b>game</b>.jsonl"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def export_of(server, game_id, player):
    with Client(server.address, token=player.token) as client:
        return client.export_game(game_id)


@pytest.fixture
def running(api):
    game_id, players = api.start_game()
    play(game_id, players, Random(1), moves=20)
    return game_id, players


async def test_the_address_follows_the_moment_and_back_leaves_at_once(visit, server, running):
    visitor = await visit(server, permissions=CLIPBOARD)
    page, address = visitor.page, f"{visitor.url}/#/games/{running[0]}/replay"
    await page.goto(visitor.url)
    await page.goto(f"{address}?at=12")
    await visitor.reaches(12)

    for version in 13, 14:
        await visitor.button("Next event").click()
        await expect(page).to_have_url(f"{address}?at={version}")
    await visitor.button("Copy link").click()
    await visitor.button("Copied").wait_for()
    assert await page.evaluate("navigator.clipboard.readText()") == f"{address}?at=14"

    await page.reload()
    await visitor.reaches(14)
    await page.go_back()
    await page.locator(".lobby").wait_for()
    await page.go_forward()
    await visitor.reaches(14)
    await page.goto(f"{address}?at=12")
    await visitor.reaches(12)


async def test_a_private_games_link_comes_with_a_warning_and_needs_no_clipboard(visit, server, api):
    game_id, players = api.start_game(private=True)
    visitor = await visit(server)
    await visitor.become(players[0])
    await visitor.page.add_init_script("delete Navigator.prototype.clipboard")  # as over plain HTTP
    await visitor.open(f"{game_id}/replay")

    await visitor.button("Copy link").click()

    await expect(visitor.page.get_by_role("alert")).to_contain_text("only its players can open")
    link = visitor.page.get_by_label("The link to this moment")
    await expect(link).to_have_value(re.compile(rf"{game_id}/replay\?at=\d+$"))
    await inspect(visitor, "private-link")


async def test_a_picked_export_opens_if_the_server_has_its_history(visit, server, api, running):
    game_id, players = running
    text, version = export_of(server, game_id, players[0]), api.game(game_id).version
    play(game_id, players, Random(1), moves=2)
    visitor = await visit(server)
    await visitor.page.goto(visitor.url)

    async with visitor.page.expect_file_chooser() as choosing:
        await visitor.button("Open an export").click()
    packed = gzip.compress(text.replace("\n", "\r\n").encode("utf-16"))
    await (await choosing.value).set_files({"name": "a.gz", "mimeType": "", "buffer": packed})

    await visitor.reaches(version)
    await expect(visitor.notice).to_contain_text(f"same history, and more after event {version}")


async def test_a_dropped_export_that_does_not_open_is_told_why(visit, server, running):
    game_id, players = running
    lines = export_of(server, game_id, players[0]).splitlines()
    altered = json.loads(lines[9]) | {"hash": "00" * 32}
    visitor = await visit(server)
    page = visitor.page
    await page.goto(visitor.url)
    await page.locator(".lobby").wait_for()

    for text, found in [
        ("hello", "cannot be checked here.*does not begin with the header"),
        ("\n".join([*lines[:9], json.dumps(altered), *lines[10:]]), "does not hold.*Event 9: "),
        ("\n".join(lines[:-1]), "does not hold.*cut off"),
        (LocalGame("chase").export(), "cannot show this game.*from another server"),
    ]:
        await page.evaluate(DROP, text)
        await expect(page.get_by_role("dialog")).to_contain_text(re.compile(found))
    await expect(page.get_by_role("dialog")).to_contain_text("<b>game</b>.jsonl")
    await inspect(visitor, "dropped")
    visitor.excuse_failed_requests()


async def test_a_sound_export_of_another_history_does_not_open(visit, server, running, tmp_path):
    game_id, players = running
    players[0].Resign(game_id=game_id)
    (export := tmp_path / "game.jsonl").write_text(export_of(server, game_id, players[0]))
    fork = LocalGame.from_export(export, at=15)
    fork.resign(1)
    visitor = await visit(server)
    await visitor.open(game_id)
    await visitor.log.wait_for()

    await visitor.page.evaluate(DROP, fork.export())
    await expect(visitor.page.get_by_role("dialog")).to_contain_text("has another history")
    await visitor.page.evaluate(DROP, export.read_text())
    await expect(visitor.notice).to_contain_text("holds, and this server has the same history")
    await visitor.page.evaluate(DROP, fork.export())
    await expect(visitor.page.get_by_role("dialog")).to_contain_text("has another history")
    await expect(visitor.page.get_by_text("Your export holds")).to_have_count(0)
    visitor.excuse_failed_requests()


@pytest.fixture
def finished(api):
    """A game with a marked move, as nearly every random one has."""
    while True:
        game_id, players = api.start_game()
        play(game_id, players, Random(1))
        if (analysis := players[0].GetAnalysis(game_id=game_id).analysis).marked_moves:
            return game_id, analysis


async def test_the_chart_is_the_slider_and_a_marked_move_has_its_better_one(
    visit, server, finished
):
    game_id, analysis = finished
    visitor = await visit(server, viewport=LAPTOP)
    page, slider = visitor.page, visitor.page.get_by_role("slider")
    await visitor.open(f"{game_id}/replay")
    await expect(page.locator(".chances polyline")).to_have_count(2)

    box = await slider.bounding_box()
    await slider.click(position={"x": box["width"] - 1, "y": box["height"] / 2})
    await visitor.reaches(analysis.chances[-1].version)
    shares = ", ".join(f"player-{n} {win:.0%}" for n, win in enumerate(analysis.chances[-1].win))
    await expect(slider).to_have_attribute("aria-valuetext", re.compile(f"{shares}$"))
    await expect(page.locator(".remark")).to_contain_text("points of winning chance")

    await visitor.region("Luck or skill?").get_by_text("The numbers").click()
    await visitor.region("Luck or skill?").get_by_text("marked move").click()
    await expect(page.locator(".marks button")).to_have_count(len(analysis.marked_moves))
    await page.locator(".marks button").first.click()
    move = analysis.marked_moves[0]
    await visitor.reaches(move.version)
    await expect(page.locator(".remark")).to_contain_text(f"by player-{move.seat} at event")
    better = re.sub(r"[Ss]eat (\d)", r"player-\1", move.better.description)
    await expect(page.locator(".remark")).to_contain_text(f"Better: {better}")
    await inspect(visitor, "analysis")
    await slider.press("ArrowLeft")
    await visitor.reaches(move.version - 1)


async def test_an_ended_game_is_analysed_only_if_asked_and_a_finger_moves_the_chart(
    visit, server, finished
):
    game_id, analysis = finished
    visitor = await visit(server, viewport=SMALL_PHONE, has_touch=True, locale="de")
    page, asked = visitor.page, []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    await visitor.open(game_id)
    await page.locator(".badge.passed").wait_for()
    assert "GetAnalysis" not in asked

    await visitor.button("Glück oder Können?").click()
    await expect(page.locator(".luck-or-skill")).to_contain_text("Punkte Siegchance")
    await inspect(visitor, "luck-or-skill")

    await page.get_by_role("link", name="Wiederholung ansehen").click()
    await page.locator(".charted input").tap()
    middle = (analysis.chances[0].version + analysis.chances[-1].version) / 2
    assert abs(int(await page.get_by_role("slider").input_value()) - middle) < 5
    await inspect(visitor, "analysis")


async def test_without_an_analysis_the_slider_is_plain_and_the_page_says_why(
    visit, start_server, connect
):
    server = start_server("--analysis-rate", "0")
    game_id, players = connect(server).start_game()
    version = players[0].Resign(game_id=game_id).game.version
    visitor = await visit(server)
    await visitor.open(f"{game_id}/replay")

    await expect(visitor.page.locator(".study")).to_have_text("This server does not analyse games.")
    await visitor.page.get_by_role("slider").press("End")
    await visitor.reaches(version)
    visitor.excuse_failed_requests()
