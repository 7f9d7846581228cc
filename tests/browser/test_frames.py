"""While events are acted out, the board shows what the server's view holds at each of them."""

import json
from collections import Counter
from random import Random

import pytest
from playwright.async_api import expect

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.support.api import play, unpacked

# Notes what READ finds in each frame. Frames last no time, and none is dropped for being late.
# Nothing is painted, which would take most of the time.
RECORDER = """{
    const [now, later] = [Date.now(), setTimeout];
    Date.now = () => now;
    window.setTimeout = (run, millis, ...rest) => later(run, millis < 1200 ? 0 : millis, ...rest);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body { display: none }");
    document.adoptedStyleSheets = [sheet];
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const texts = (selector, within) => all(selector, within).map((each) => each.textContent);
    window.recorded = {};
    new MutationObserver(() => {
        const version = document.querySelector(".board")?.dataset.event;
        if (version) recorded[version] = READ;
    }).observe(document, { subtree: true, attributes: true, childList: true });
}"""
READ_DUEL = """{
    round: texts(".dice-tray h2")[0].split(" of 3")[0],
    dice: all(".dice .stack:has(.die)").map((stack) => +stack.dataset.count),
    districts: texts(".district > title").sort(),
    notes: texts(".note").filter((note) => note !== "Tied"),
    gangs: all(".mat").map((mat) => texts(".score b, .holdings li, .wanted b", mat).map(Number)),
}"""
READ_CHASE = """{
    cars: all(".mat").map((mat) => texts(".unseen", mat).join()),
    counts: texts(".mat-head > small").map((text) => parseInt(text)),
    hand: all(".hand .stack").map((stack) => +stack.dataset.count).sort(),
    revealed: texts(".mat > small").length,
    barriers: texts(".barrier title"),
    scene: texts(".city .gliding > title"),
    clues: texts(".poster figcaption"),
    facts: texts(".own-tray > small")[0].match(/\\d+/g).map(Number),
}"""
BUSINESSES = {1: "Gambling", 2: "Weapons", 3: "Smuggling"}


async def record(visit, server, api, game_type, options, read):
    """Yields each frame of a whole game, as a player and as a spectator saw it.

    With it come the game as the server shows it to them at that event, and the events up to there.
    """
    game_id, players = api.start_game(game_type, options=pack(options))
    first = api.game(game_id).version
    watching = []
    for reader in players[0], api:
        visitor = await visit(server, reduced_motion="no-preference")
        await visitor.page.add_init_script(RECORDER.replace("READ", read))
        if reader is not api:
            await visitor.become(reader)
        await visitor.open(game_id)
        await visitor.reaches(first)
        watching.append((reader, visitor))
    play(game_id, players, Random(1))
    events = api.events(game_id)

    for reader, visitor in watching:
        for version in range(first + 1, len(events), 40):  # in steps, each with its own patience
            await visitor.page.wait_for_function("version => version in recorded", arg=version)
        await visitor.reaches(len(events))
        frames = json.loads(await visitor.page.evaluate("JSON.stringify(recorded)"))
        assert list(map(int, frames)) == list(range(first + 1, len(events) + 1))
        for version, frame in frames.items():
            game = reader.GetGame(game_id=game_id, at_version=int(version)).game
            yield frame, game, events[: game.version]


def duel_frame(view, events):
    ranked = being_settled(events)
    notes = ["Fewest win!"] * bool(view.reversed_district)
    return {
        "round": f"Round {view.round}",
        "dice": [list(view.dice).count(value) for value in range(1, 7)],
        "districts": [describe(district, ranked) for district in view.districts],
        "notes": notes + [f"Prize: {view.lair_prize}"] * bool(view.lair_prize),
        "gangs": [
            [g.score, g.supply, g.potions, g.gambling, g.weapons, g.smuggling, g.wanted_level]
            for g in view.gangs
        ],
    }


def being_settled(events):
    """The latest ranking, as long as nothing but its consequences has followed."""
    for event in (unpacked(each.payload) for each in reversed(events)):
        if isinstance(event, duel.DistrictSettled):
            return event
        if not isinstance(event, duel.TileTaken | duel.TilesDiscarded | duel.PointsScored):
            break
    return None


def name_tile(tile):
    name = BUSINESSES.get(tile.kind, f"Loot worth {tile.value}")
    return f"{name} ({tile.police} police)" if tile.police else name


def describe(district, ranked):
    red, violet, police = *district.henchmen, district.police
    if ranked and ranked.district == district.number:
        red, violet, police = ranked.pieces
    contents = [
        f"{red} {'henchman' if red == 1 else 'henchmen'} of player-0",
        f"{police} {'policeman' if police == 1 else 'police'}",
        f"{violet} {'henchman' if violet == 1 else 'henchmen'} of player-1",
        *map(name_tile, district.tiles),
        *["a potion"] * district.potion,
    ]
    return f"District {district.number}: {', '.join(contents)}"


@pytest.mark.parametrize(
    ("shadow", "recipe"), [("LAWYER", "MIRROR"), ("TRICKSTER", "SWITCH"), ("FENCE", "CONJURE")]
)
async def test_each_frame_of_a_duel_is_the_servers_view(visit, server, api, shadow, recipe):
    options = duel.Options(shadow=f"SHADOW_{shadow}", recipe=f"RECIPE_{recipe}")

    async for frame, game, events in record(visit, server, api, "duel", options, READ_DUEL):
        assert frame == duel_frame(unpacked(game.view), events), events[-1].description


def chase_frame(view, seat):
    def place(space):
        return space.replace("-", " ").title()

    hand = [] if seat is None else view.players[seat].cards
    van = chase.Colour.Name(view.van).removeprefix("COLOUR_").title()
    building = chase.Building.Name(view.building).removeprefix("BUILDING_").title()
    return {
        "cars": [f"At {place(player.space)}" for player in view.players],
        "counts": [player.card_count for player in view.players],
        "hand": sorted(Counter((card.kind, card.steps) for card in hand).values()),
        "revealed": sum(bool(each.cards) for n, each in enumerate(view.players) if n != seat),
        "barriers": [f"Barrier on {place(space)}" for space in view.barriers],
        "scene": [f"Ede's scene: {place(view.scene)}"] * bool(view.scene),
        "clues": [
            "In the pub" if view.HasField("pub_owner") else "Ede",
            f"{van} van" if view.van else "Ask Paule",
            building if view.building else "Ask at HQ",
        ],
        "facts": [view.round, view.changes_left, view.barriers_in_depot],
    }


async def test_each_frame_of_a_chase_is_the_servers_view(visit, server, api):
    options = chase.Options(max_rounds=30)

    async for frame, game, events in record(visit, server, api, "chase", options, READ_CHASE):
        seat = game.your_seat if game.HasField("your_seat") else None
        assert frame == chase_frame(unpacked(game.view), seat), events[-1].description


async def test_a_replay_begins_with_the_setting_up_and_ends_with_the_score(visit, server, api):
    options = pack(duel.Options(shadow=duel.SHADOW_FENCE))
    game_id, players = api.start_game("duel", options=options)
    play(game_id, players, Random(1))
    visitor = await visit(server)
    await visitor.page.add_init_script("""
        window.headings = new Set();
        new MutationObserver(() => headings.add(document.querySelector(".dice-tray h2")?.innerText))
            .observe(document, { subtree: true, childList: true });
    """)
    heading, shadows = visitor.region("Dice").locator("h2"), visitor.page.locator(".shadow-pawn")

    await visitor.page.goto(f"{visitor.url}/#/games/{game_id}/replay")

    await expect(heading).to_have_text("Setting up")
    assert await visitor.page.evaluate("[...headings].filter(Boolean)") == ["Setting up"]
    await expect(shadows).to_have_count(0)
    await visitor.button("Next event").click()
    await expect(shadows).to_have_count(1)
    await visitor.page.get_by_role("slider").press("End")
    await expect(visitor.page.get_by_role("table", name="Final score")).to_be_visible()
