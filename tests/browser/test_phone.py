"""On a small phone, each decision has its choices on the screen, and big enough to tap.

The whole games are in German, which has the longer sentences.
"""

import re

import pytest
from playwright.async_api import expect

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.browser.inspection import FIND_MISLEADING
from tests.browser.test_continuity import move_until
from tests.browser.visitor import LAPTOP, SIDEWAYS, SMALL_PHONE
from tests.support.api import play, unpacked
from tests.support.positions import event_after, reach

UPRIGHT = {"viewport": SMALL_PHONE, "has_touch": True}
TERMS = {"clock": {"bank": {"seconds": 3000}}, "allow_takebacks": True, "allow_autopilot": True}
each_way_up = pytest.mark.parametrize(
    "screen", [SMALL_PHONE, SIDEWAYS], ids=["upright", "sideways"]
)

# The size of each choice, and whether a tap on its middle would reach it without scrolling.
MEASURE = """(targets) => targets.map((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const tapped = document.elementFromPoint(x + width / 2, y + height / 2);
    const name = target.getAttribute("aria-label");
    return { name, size: Math.round(Math.min(width, height)), shown: target.contains(tapped) };
})"""

OUT_OF_VIEW = """(elements) => elements.filter((element) => {
    const { top, left, bottom, right } = element.getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
}).map((element) => element.outerHTML.slice(0, 80))"""


async def assert_tappable(targets):
    measured = await targets.evaluate_all(MEASURE)
    assert measured
    assert [each for each in measured if each["size"] < 44 or not each["shown"]] == []


async def assert_in_view(visitor, selector):
    """Also that nothing has been scrolled, and that no target misleads."""
    assert await visitor.page.locator(selector).evaluate_all(OUT_OF_VIEW) == []
    assert await visitor.page.evaluate("scrollY") == 0
    assert await visitor.page.evaluate(FIND_MISLEADING) == []


async def decisions(visitor, api, game_type, options):
    """Sits down against a bot, and yields at each step of each decision until the game is over."""
    host = api.guest()
    game = host.CreateGame(game_type=game_type, seat_count=2, options=pack(options), **TERMS).game
    host.JoinGame(game_id=game.id)
    host.AddBot(game_id=game.id, bot="random")
    await visitor.become(host)
    await visitor.open(game.id)
    result = visitor.page.locator(".result")
    while True:
        await visitor.choices.or_(result).first.wait_for()
        if await result.count():
            return
        await visitor.settle()
        yield


@each_way_up
async def test_every_choice_of_a_whole_duel_is_in_reach(visit, server, api, random, screen):
    visitor = await visit(server, locale="de-DE", viewport=screen, has_touch=True)

    async for _ in decisions(visitor, api, "duel", duel.Options(recipe=duel.RECIPE_SWITCH)):
        await assert_tappable(visitor.choices)
        await assert_in_view(visitor, ".score b, .wanted b, .dice p, .frame, .actions button")
        await visitor.choices.nth(random.randrange(await visitor.choices.count())).tap()

    assert unpacked(api.game(visitor.game_id).view).phase == duel.PHASE_OVER


async def test_a_tap_magnifies_a_district_and_a_second_one_takes_a_figure(api, take_over):
    wanted = duel.RemovePiece(district=5, party=duel.PARTY_POLICE)
    game, players = reach(api, "duel", lambda move: move == wanted, "random")
    visitor = await take_over(game, players, **UPRIGHT)
    centre = visitor.page.get_by_role("button", name="District 5:")

    await centre.tap()
    await visitor.page.locator(".duel .frame").tap(position={"x": 5, "y": 5})
    await centre.tap()
    await assert_tappable(visitor.targets)
    await visitor.page.get_by_role("button", name=re.compile("police(man)? in district 5")).tap()

    removed = event_after(api, game)
    assert (removed.district, removed.party) == (wanted.district, wanted.party)


async def assert_shown_or_pointed_to(visitor):
    """Each space on offer can be tapped, or is counted by a button at the edge."""
    spaces = visitor.page.locator(".city [data-target]")
    await visitor.settle()
    measured = await spaces.evaluate_all(MEASURE)
    inside = await spaces.evaluate_all("""(spaces) => spaces.filter((space) => {
        const own = space.getBoundingClientRect();
        const view = space.closest(".viewport").getBoundingClientRect();
        const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
        return x > view.left && x < view.right && y > view.top && y < view.bottom;
    }).length""")
    beyond = sum(map(int, await visitor.page.locator(".more").all_inner_texts()))
    assert min(each["size"] for each in measured) >= 44
    assert any(each["shown"] for each in measured)
    assert inside + beyond >= len(measured)
    return beyond


@each_way_up
async def test_every_choice_of_a_chase_is_shown_or_pointed_to(visit, server, api, random, screen):
    visitor = await visit(server, locale="de-DE", viewport=screen, has_touch=True)
    spaces, checked = visitor.page.locator(".city [data-target]"), 0

    async for _ in decisions(visitor, api, "chase", chase.Options(max_rounds=25)):
        if await spaces.count():
            await assert_shown_or_pointed_to(visitor)
            checked += 1
        needed = ".prompt, .frame, .clue, .steering button, .playing-card, .route, .actions button"
        await assert_in_view(visitor, needed)
        chosen = visitor.choices.nth(random.randrange(await visitor.choices.count()))
        await chosen.dispatch_event("click")

    assert checked > 0


async def test_a_button_at_the_edge_leads_to_the_barrier_spaces_beyond_it(api, take_over):
    game, players = reach(api, "chase", lambda move: isinstance(move, chase.PlaceBarrier))
    visitor = await take_over(game, players, **UPRIGHT)
    assert await assert_shown_or_pointed_to(visitor) > 0
    spaces = visitor.page.locator(".city [data-target]")

    async def shown():
        return {each["name"] for each in await spaces.evaluate_all(MEASURE) if each["shown"]}

    before = await shown()
    await visitor.page.get_by_role("button", name="more choice").first.tap()

    assert await shown() - before
    await assert_shown_or_pointed_to(visitor)


async def test_the_actions_stay_in_view_and_a_decision_brings_the_rings_back(api, take_over):
    game, players = reach(api, "chase", lambda _: True, seat_count=6, **TERMS)
    visitor = await take_over(game, players, viewport=LAPTOP)
    await assert_in_view(visitor, ".actions button, [data-target]")
    await visitor.page.set_viewport_size(SMALL_PHONE)
    await visitor.page.get_by_role("link", name="Replay").scroll_into_view_if_needed()
    await expect(visitor.button("Abort")).to_be_in_viewport(ratio=1)

    play(game.id, players, None, moves=1)
    move_until(api, game.id, players, game.your_seat)

    await visitor.reaches(api.game(game.id).version)
    await assert_in_view(visitor, ".frame")


async def test_the_first_screen_has_the_games_that_wait_and_a_wide_slider(api, take_over):
    visitor = await take_over(*reach(api, "duel", lambda _: True), **UPRIGHT)
    await visitor.page.get_by_role("link", name="Replay").click()
    assert (await visitor.page.get_by_role("slider").bounding_box())["width"] > 300

    await visitor.page.get_by_role("link", name="rapsheet").click()

    for screen in SMALL_PHONE, SIDEWAYS, LAPTOP:
        await visitor.page.set_viewport_size(screen)
        await expect(visitor.region("Your games").get_by_text("Your move")).to_be_in_viewport(
            ratio=1
        )
