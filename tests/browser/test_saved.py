"""The page that `rapsheet replay --html` writes, opened from a file with the network off."""

import json
import re
from contextlib import ExitStack
from importlib import import_module
from random import Random
from runpy import run_path
from types import SimpleNamespace

import pytest
from playwright.async_api import expect
from selenium.webdriver import Keys

from rapsheet.client import Client
from rapsheet.domain.catalog import Catalog
from rapsheet.testing import LocalGame
from tests.browser.firefox import FirefoxVisitor, launch
from tests.browser.inspection import inspect
from tests.browser.visitor import LAPTOP, SMALL_PHONE
from tests.support.api import play
from tests.support.commands import rapsheet, rapsheet_process
from tests.support.plugins import EXAMPLES, with_games, with_plain
from tests.support.site import Site

OWN = ".board[data-table=own]"
MARKUP = "</script><img src=x onerror=document.write(1)><!--"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
# Pig with markup in all its words, and a table that uses each way to name one of its files.
ODD_PIG = {
    "odd_pig.py": f"""
from rapsheet_pig import Pig

class Odd(Pig):
    title, web_table = {MARKUP!r}, "table"
    bots = Pig.bots | {{{MARKUP!r}: Pig.bots["random"]}}

    def describe(self, event):
        return super().describe(event) + {MARKUP!r}
""",
    "table/table.js": """
export { mount } from "./parts/mount.js";
export const [contract, styles] = [1, "styles/table.css"]; // </script>""",
    "table/parts/mount.js": """
import { contract } from '../table.js';
import "./side effect.mjs";
const { word } = await import(`./${"later"}.js`);
const { number } = await (await fetch(import.meta.resolve("../data.json"))).json();
export function mount(element) {
  const [line, picture] = [document.createElement("p"), new Image()];
  [line.className, picture.alt] = ["odd", "picture"];
  picture.src = new URL(`../pictures/wide ${7}.svg`, import.meta.url);
  element.append(line, picture);
  return ({ view }) => {
    line.textContent = [contract, globalThis.effect, word, number, view.hands.length].join(" ");
  };
}""",
    "table/parts/side effect.mjs": 'globalThis.effect = "größer";',
    "table/parts/later.js": 'export const word = "later";',
    "table/data.json": '{"number": 42}',
    "table/styles/table.css": '@import "more.css";',
    "table/styles/more.css": """@import url(table.css);
        .odd { background: url( '../pictures/wide 7.svg' ); color: rgb(255, 254, 253) }""",
    "table/pictures/wide 7.svg": PICTURE.format(7),
    "table/.secret.json": '"not for browsers"',
    "table/notes.txt": "not for browsers",
}
ODD_LINE = "1 größer later 42 2"


def write_page(export, *options, exit_code=0, env=None):
    page, run = export.with_suffix(".html"), rapsheet_process if env else rapsheet
    done = run("replay", export, "--html", page, *options, env=env)
    assert done.exit_code == exit_code, done.output
    return page


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    game, export = LocalGame("duel", seed=1), tmp_path_factory.mktemp("duel") / "game.jsonl"
    game.play_out("greedy", "random")
    game.export(export)
    return SimpleNamespace(game=game, export=export, page=write_page(export))


@pytest.fixture(scope="module")
def odd_pig(tmp_path_factory):
    """The page of an arranged game, in which a label and a bot's name are markup too."""
    folder = tmp_path_factory.mktemp("odd")
    for name, text in ODD_PIG.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        patch.syspath_prepend(EXAMPLES / "pig")
        rules = run_path(str(folder / "odd_pig.py"))["Odd"]
        rules.web_table = ""
        site = Site(stack, catalog=Catalog([rules()]))
        user = site.user()
        seats = [{"player_id": user.player_id}, {"bot": MARKUP}]
        game = site.admin.ArrangeGame(game_type="pig", seats=seats, labels={"cup": MARKUP}).game
        user.JoinGame(game_id=game.id)
        user.Resign(game_id=game.id)
        with Client(site.server.address) as client:
            (folder / "game.jsonl").write_text(client.export_game(game.id))
    return write_page(folder / "game.jsonl", env=with_games(folder, pig="odd_pig:Odd"))


@pytest.fixture
def open_page(visit):
    """The test fails if a page asks for any address but its own."""
    asked = []

    async def open_page(page, fragment="", **options):
        visitor = await visit(SimpleNamespace(http_url=""), offline=True, **options)
        visitor.page.on("request", lambda request: asked.append(request.url))
        await visitor.page.goto(page.as_uri() + fragment)
        return visitor

    yield open_page
    assert [url for url in asked if not re.match(r"data:|file:.*\.html", url)] == []


async def test_it_opens_at_a_moment_with_its_table_and_its_check(open_page, duel, tmp_path):
    visitor = await open_page(duel.page, "#at=40", viewport=LAPTOP)
    page = visitor.page
    await visitor.reaches(40)
    await expect(page.locator(f"{OWN} .frame")).to_have_css("border-top-style", "solid")
    await expect(visitor.region("Luck or skill?")).to_contain_text("Player 1 won")
    await expect(page.locator(".chances polyline")).to_have_count(2)
    await inspect(visitor, "saved-duel")

    await visitor.button("Next event").click()
    await expect(page).to_have_url(re.compile("#at=41$"))
    await page.evaluate("location.hash = 'at=99999'")
    await visitor.reaches(duel.game.version)
    await page.locator(".roll").first.click()
    await expect(page.get_by_role("dialog")).to_contain_text("was fair")
    await visitor.button("Close").click()
    await page.locator(".badge.passed", has_text="This export holds").click()
    await expect(page.get_by_role("dialog")).to_contain_text("every event follows them")
    await inspect(visitor, "saved-check")
    await visitor.button("Close").click()
    async with page.expect_download() as saving:
        await visitor.button("Save the export").click()
    assert (await (await saving.value).path()).read_text() == duel.export.read_text()

    await page.get_by_label("Language").select_option("de")
    await expect(visitor.log).to_contain_text("Spieler 1 gewinnt")
    await expect(page.locator(".remark")).to_contain_text("Spieler 1 gewann")
    await visitor.reaches(duel.game.version)


async def test_a_running_chase_is_shown_as_a_spectator_saw_it(open_page, api, server, tmp_path):
    game_id, players = api.start_game("chase", 3)
    play(game_id, players, Random(1), moves=30)
    with Client(server.address, token=players[0].token) as client:
        (export := tmp_path / "game.jsonl").write_text(client.export_game(game_id))
    last = api.game(game_id).version

    visitor = await open_page(write_page(export, "--at", last), locale="de", viewport=SMALL_PHONE)

    await visitor.reaches(last)
    await visitor.page.locator(OWN).wait_for()
    await expect(visitor.notice).to_contain_text("nur, was alle gesehen haben")
    await expect(visitor.page.locator(".badge")).to_contain_text("bisher stimmig")
    await inspect(visitor, "saved-running")


@pytest.mark.parametrize("version", [1, 30])
async def test_an_altered_export_does_not_hold(open_page, duel, tmp_path, version):
    lines = [json.loads(line) for line in duel.export.read_text().splitlines()]
    lines[version]["readable"]["actor"] = MARKUP
    (export := tmp_path / "game.jsonl").write_text("\n".join(map(json.dumps, lines)))

    visitor = await open_page(write_page(export, exit_code=1), "#at=99999")

    alarm = visitor.page.get_by_role("alert")
    await expect(alarm).to_contain_text("This export does not hold")
    await expect(alarm).to_contain_text(f"Event {version}: ")
    if version > 1:
        await expect(alarm).to_contain_text(MARKUP)
        await visitor.reaches(version - 1)
        await expect(visitor.page.locator(".badge.failed")).to_be_visible()
    await inspect(visitor, f"saved-altered-{version}")


async def test_a_plug_ins_table_finds_its_files_and_its_words_stay_text(open_page, odd_pig):
    visitor = await open_page(odd_pig, "#at=99")
    page = visitor.page

    await expect(page.locator(".odd")).to_have_text(ODD_LINE)
    await expect(page.locator(".odd")).to_have_css("background-image", re.compile('^url."data:'))
    await expect(page.get_by_alt_text("picture")).to_have_js_property("naturalWidth", 7)
    for place in visitor.log, page.locator(".about").last, page.locator(".mats"):
        await expect(place).to_contain_text(MARKUP)
    await expect(page).to_have_title(f"Replay · {MARKUP} · rapsheet")
    await expect(page.locator("img[src=x]")).to_have_count(0)
    assert not re.search(r"secret\.json|notes\.txt", odd_pig.read_text("utf-8"))


async def test_the_policy_stops_a_request(open_page, duel, server):
    visitor = await open_page(duel.page)
    await visitor.page.context.set_offline(False)

    async with visitor.page.expect_console_message(lambda said: "Security Policy" in said.text):
        attempt = "url => fetch(url, { mode: 'no-cors' }).then(() => 'sent', () => 'stopped')"
        assert await visitor.page.evaluate(attempt, server.http_url) == "stopped"
    visitor.excuse("Security Policy")


async def test_a_game_without_a_table_gets_the_plain_one(open_page, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "pig")
    game = LocalGame(import_module("rapsheet_pig").Pig, options={"goal": 12})
    game.play_out()
    game.export(export := tmp_path / "game.jsonl")

    visitor = await open_page(write_page(export, env=with_plain(tmp_path, "pig")))

    await expect(visitor.region("Position")).to_contain_text("At stake")
    await expect(visitor.region("Luck or skill?")).to_contain_text("from random play")


def test_firefox_opens_it_too(duel, odd_pig):
    with launch(offline=True) as driver:
        visitor = FirefoxVisitor(driver, "")
        driver.get(f"{duel.page.as_uri()}#at=40")
        visitor.find(f".table[data-version='40'] {OWN} .frame")
        visitor.find(".badge.passed", "This export holds")
        visitor.find(".charted input").send_keys(Keys.END)
        visitor.until(lambda: driver.current_url.endswith(f"#at={duel.game.version}"))

        driver.get(f"{odd_pig.as_uri()}#at=99")
        line = visitor.find(".odd", ODD_LINE)
        assert line.value_of_css_property("background-image").startswith('url("data:')
        visitor.until(lambda: visitor.find("[alt=picture]").get_property("naturalWidth") == 7)
        visitor.find(".log", MARKUP)
