"""A game's own table, through the contract; and a site's own name and look."""

import pytest
from playwright.async_api import expect

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.rules import offer
from tests.browser.inspection import inspect
from tests.support.plugins import with_gavel, with_pig
from tests.support.tables import write_package

OWN = ".board[data-table=own]"
# Keeps what it is given, and draws one button, which rolls.
PROBE = """
export const contract = 1;
export function mount(element, page) {
  const button = Object.assign(document.createElement("button"), { textContent: "Go" });
  button.onclick = () => { /* click */ page.play({ type: "Roll", fields: {} }) };
  element.append(button);
  /* mount */
  return (frame) => { window.probe = { frame, page }; /* frame */ };
}
"""
BROKEN = {
    "syntax": "export const",
    "contract": PROBE.replace("contract = 1", "contract = 2"),
    "styles": PROBE + "export const styles = 'missing.css';",
    "mount": PROBE.replace("/* mount */", "throw new Error();"),
    "frame": PROBE.replace("/* frame */", "frame.no.such.field;"),
    "ways": PROBE + "export const ways = () => [{}];",
    "ask": PROBE + "export const ask = () => ({ text: 7 });",
    "later": PROBE.replace("/* mount */", "Promise.reject(new Error());"),
    "click": PROBE.replace("/* click */", "throw new Error();"),
}


@pytest.fixture
def own(tmp_path, monkeypatch, start_server):
    """A server whose only game is Pig, with the probe for its table."""
    server = start_server(catalog=Catalog([write_package(tmp_path, monkeypatch).First()]))
    server.table = tmp_path / "first" / "table.js"
    server.table.write_text(PROBE)
    return server


async def test_a_table_gets_plain_json_and_its_early_or_illegal_moves_are_dropped(own, sit):
    _, red, blue = await sit("pig", on=own, clock={"bank": 600})
    await expect(red.prompt).to_contain_text("Your move")
    await expect(red.page.locator(".tray .seat-clock")).to_have_count(2)  # the page lists the seats

    frame = await red.page.evaluate("JSON.parse(JSON.stringify(probe.frame))")
    poke = frame["view"]["hands"][0]["poke"]
    assert [(each["type"], each["fields"]) for each in frame.pop("events")] == [
        ("PokeDealt", {"seat": 0, "points": poke}),
        ("PokeDealt", {"seat": 1}),
    ]
    assert set(frame.pop("awaySeats")) <= {1}
    assert frame == {
        "view": {"turn": 0, "atStake": 0, "hands": [{"score": 0, "poke": poke}, {"score": 0}]},
        "legalMoves": [{"type": "Roll", "fields": {}, "description": "Roll the die"}],
        "seats": [
            {"seat": 0, "name": "Red", "bot": False, "out": False},
            {"seat": 1, "name": "Blue", "bot": False, "out": False},
        ],
        "yourSeat": 0,
        "waitingFor": [0],
        "options": {"goal": 50},
        "content": {},
        "language": "en",
        "picked": [],
        "offered": [],
    }

    async def plays(arming_millis, *types):
        await red.set_arming_delay(arming_millis)
        await red.page.reload()
        await expect(red.prompt).to_contain_text("Your move")
        await red.record_calls()
        script = "types => types.forEach((type) => probe.page.play({ type, fields: {} }))"
        await red.page.evaluate(script, types)
        await red.settle()

    await plays(3_600_000, "Roll")
    assert await red.calls("SubmitMove") == 0
    await plays(0, "Hold", "Roll", "Roll")
    await expect(blue.log).to_contain_text("Red rolls")
    assert await red.calls("SubmitMove") == 1


async def test_a_move_may_list_its_fields_in_any_order(tmp_path, monkeypatch, start_server, sit):
    first = write_package(tmp_path, monkeypatch).First
    (tmp_path / "first" / "table.js").write_text(PROBE)
    roll, nested = first.move_types[0](), first.view_type(turn=1, hands=[{"score": 2, "poke": 3}])

    class Nested(first):
        __module__ = first.__module__  # where its table is
        move_types = (first.view_type,)

        def legal_moves(self, state):
            return [offer(nested, "Roll")]

        def decide(self, state, seat, move, chance):
            return super().decide(state, seat, roll, chance)

    _, red, blue = await sit("pig", on=start_server(catalog=Catalog([Nested()])))
    await expect(red.prompt).to_contain_text("Your move")
    play = "fields => probe.page.play({ type: 'View', fields })"

    async with red.page.expect_console_message(lambda said: "Not one of" in said.text):
        await red.page.evaluate(play, {"turn": 1})
    await red.page.evaluate(play, {"hands": [{"poke": 3, "score": 2}], "atStake": 0, "turn": 1})

    await expect(blue.log).to_contain_text("Red rolls")


async def test_a_table_that_fails_gives_way_to_the_plain_one(own, sit):
    _, red, blue = await sit("pig", on=own)
    for visitor in (red, blue):
        await visitor.page.locator(OWN).wait_for()

    for how, source in BROKEN.items():
        own.table.write_text(source)
        await red.page.reload()
        if how == "click":
            await red.button("Go").click()
        await expect(red.region("Position"), how).to_contain_text("own table has failed")
        await expect(red.choices, how).to_have_text(["Roll the die"])
    await red.choices.click()

    await expect(blue.log).to_contain_text("Red rolls")
    assert sum("has failed" in error for error in red.errors) == len(BROKEN)
    red.excuse("")


async def test_pig_is_played_to_its_end_and_replayed(visit, start_process, tmp_path):
    visitor = await visit(start_process(env=with_pig(tmp_path)))
    page, roll, hold = visitor.page, visitor.button("Roll"), visitor.button("Hold")
    await visitor.enter_lobby("<b>Red</b>")
    await visitor.new_table("Pig in a Poke", Goal=15)
    await visitor.button("Greedy").click()
    await expect(roll).to_be_enabled()
    await expect(page.locator(".lanes")).to_contain_text("<b>Red</b>")
    await inspect(visitor, "pig")

    while not await page.locator(".result").count():
        await (hold if await hold.is_enabled() else roll).click()
        await page.locator(f"{OWN} button:enabled, .result").first.wait_for()

    await page.get_by_role("link", name="Replay").first.click()
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".lanes")).to_contain_text("winner")
    await expect(page.locator(".lanes")).not_to_contain_text("?")


async def test_gavel_shows_a_sealed_bid_only_to_its_bidder(sit, start_process, tmp_path):
    server = start_process(env=with_gavel(tmp_path))
    _, red, blue, green = await sit("gavel", ("Red", "Blue", "Green"), server, clock={"bank": 600})
    await expect(red.page.locator(f"{OWN} .seat-clock.running")).to_have_count(3)

    await red.page.locator(OWN).get_by_label("Bid 7").click()
    await expect(red.page.locator(".bid")).to_have_text(["7", "", ""])
    await expect(blue.page.locator(".bid")).to_have_text(["?", "", ""])
    await inspect(blue, "gavel")
    for bidder in (blue, green):
        await bidder.page.locator(OWN).get_by_label("Bid 1").click()

    await expect(blue.log).to_contain_text("Red takes the prize")
    await expect(green.page.locator(f"{OWN} button:visible")).to_have_text(list("234567"))


async def test_a_site_has_its_own_name_and_look_and_loads_only_the_table_in_use(
    visit, start_server, tmp_path
):
    name, theme = "</title><i>Ann & Bö's", tmp_path / "theme.css"
    logo = "data:image/svg+xml,%3Csvg%20xmlns=%22http://www.w3.org/2000/svg%22/%3E"
    variables = f':root {{ --felt: rgb(1, 2, 3); --logo: url("{logo}") }}'
    theme.write_text(variables + ".frame { border-color: rgb(4, 5, 6) }")
    visitor = await visit(start_server("--site-name", name, "--theme", theme))
    page, loaded = visitor.page, []
    page.on("request", lambda request: loaded.append(request.url.removeprefix(visitor.url)))
    await visitor.enter_lobby("Red")

    await expect(page).to_have_title(f"Lobby · {name}")
    await expect(page.get_by_role("link", name=f"{name}: the lobby")).to_have_text(name)
    await expect(page.locator("body")).to_have_css("background-color", "rgb(1, 2, 3)")
    await expect(page.locator(".brand img")).to_have_css("content", f'url("{logo}")')
    await expect(page.locator("link[rel=icon]")).to_have_attribute("href", logo)
    assert "rapsheet" not in await page.locator("body").inner_text()

    await visitor.region("Duel").get_by_role("button", name="Play a bot").click()
    await expect(page.locator(".duel .frame")).to_have_css("border-top-color", "rgb(4, 5, 6)")
    assert [path for path in loaded if path.endswith("table.js")] == ["/tables/duel/1/table.js"]
