"""A studio's first hour, in an empty folder, with nothing installed but the wheel."""

import re
import shutil

import pytest
from playwright.async_api import expect

from rapsheet.client import Client
from tests.browser.inspection import inspect
from tests.browser.visitor import PHONE
from tests.frontends.guide import example
from tests.frontends.node import run
from tests.support.installing import Installation, InstalledServer
from tests.support.processes import ROOT

pytestmark = pytest.mark.timeout(900)
CARDS = ".board[data-table=own] button:enabled"


@pytest.fixture
def studio(tmp_path):
    """The wheel, once it is known to be whole."""
    studio = Installation(tmp_path, ROOT)
    unwanted = "__pycache__", ".*_cache", "hatch_build.py", "pyproject.toml"
    left_out = [f"--exclude={name}" for name in unwanted]
    run("diff", "-rq", *left_out, ROOT / "src/rapsheet", studio.site / "rapsheet", cwd=ROOT)
    studio.run("rapsheet", "catalogues", "check", studio.site / "rapsheet")
    studio.run("rapsheet", "demo")
    return studio


def add_the_guides_fix(project):
    (project / "rapsheet_high_card" / "rules2.py").write_text(example("rules2.py"))
    entry = re.search("high-card-2 = .*\n", (ROOT / "docs/writing-a-game.md").read_text())[0]
    file = project / "pyproject.toml"
    file.write_text(file.read_text().replace(':GameRules"\n', f':GameRules"\n{entry}'))


async def play_a_card(visitor):
    """Returns the card, once the server has taken it."""
    card = visitor.page.locator(CARDS).first
    value = await card.inner_text()
    await card.click()
    await expect(visitor.page.locator(".played").get_by_text(value, exact=True)).to_be_visible()
    return int(value)


async def test_a_new_game_is_tested_installed_played_replayed_and_fixed(studio, visit, stack):
    assert not shutil.which("node", path=studio.env["PATH"])
    studio.run("rapsheet", "new", "high-card")
    studio.install("pytest")
    assert "5 passed" in studio.run("pytest", cwd="high-card")
    studio.install("./high-card")
    options = "--games", "high-card", "--site-name", "Card Club"
    server = stack.enter_context(InstalledServer(studio, *options))
    red, blue = await visit(server), await visit(server, viewport=PHONE, has_touch=True)

    await red.enter_lobby("Red")
    await expect(red.page.get_by_role("button", name="New table")).to_have_count(1)
    box = red.region("High Card")
    await box.get_by_role("button", name="New table").click()
    await box.get_by_label("Pace").select_option("Relaxed")
    await box.get_by_label("Allow takebacks").check()
    await red.button("Open the table").click()
    await blue.page.goto(await red.page.get_by_label("Invite players").input_value())
    await blue.come_in("Blue")
    await blue.button("Take a seat").click()

    for visitor in red, blue:
        await expect(visitor.page).to_have_title(re.compile("Card Club"))
        await expect(visitor.page.get_by_role("banner")).to_contain_text("Card Club")
        await expect(visitor.page.locator(".playing-card.back")).to_have_count(5)
        clock = visitor.page.locator(".board").get_by_role("timer", name="Clock of Red")
        await expect(clock).to_have_text(re.compile(r"\d:\d\d"))

    await play_a_card(red)
    await play_a_card(blue)
    await expect(red.page.locator(".played")).to_have_count(2)
    await inspect(red, "new-game")
    await red.button("Take back").click()
    await blue.button("Allow").click()
    for visitor in red, blue:
        await expect(visitor.page.locator(".played")).to_have_count(0)

    leader, other, taken = red, blue, []
    for _ in range(5):
        if await play_a_card(leader) < await play_a_card(other):
            leader, other = other, leader
        taken.append(leader)
    for visitor in red, blue:
        won = taken.count(visitor) >= 3
        await expect(visitor.prompt).to_contain_text("You win!" if won else "You lose")

    await blue.page.get_by_role("link", name="Watch the replay").click()
    slider, held = blue.page.get_by_role("slider"), blue.page.locator(".side .playing-card")
    await slider.press("End")
    await expect(held).to_have_count(0)
    await slider.fill(str(int(await slider.get_attribute("min")) + 10))
    await expect(held).to_have_text([re.compile(r"\d+")] * 10)  # both hands, face up

    game_id = blue.game_id
    for visitor in red, blue:
        await visitor.page.goto("about:blank")  # or it would log errors during the restart
    add_the_guides_fix(studio.work / "high-card")
    studio.install("./high-card")
    server.stop()
    server.start()
    with Client(server.address) as client:
        client.create_player("Green")
        assert client.create_game("high-card", 2).rules_version == 2
        (studio.work / "old.jsonl").write_text(client.export_game(game_id))
    assert "holds" in studio.run("rapsheet", "verify", "old.jsonl")
