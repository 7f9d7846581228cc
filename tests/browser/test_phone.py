"""On a small phone, each decision has its choices on the screen, and big enough to tap."""

import re
from random import Random

import pytest
from playwright.async_api import expect

from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.support.api import unpacked
from tests.support.positions import event_after, reach

SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}

# The size of each choice, and whether a tap on its middle would reach it without scrolling.
MEASURE = """(targets) => targets.map((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const tapped = document.elementFromPoint(x + width / 2, y + height / 2);
    const name = target.getAttribute("aria-label");
    return { name, size: Math.round(Math.min(width, height)), shown: target.contains(tapped) };
})"""


async def assert_tappable(targets):
    measured = await targets.evaluate_all(MEASURE)
    assert measured
    assert [each for each in measured if each["size"] < 44 or not each["shown"]] == []


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
async def test_every_choice_of_a_whole_duel_is_in_reach(visit, server, api, locale):
    host, random = api.guest(), Random(1)
    options = pack(duel.Options(recipe=duel.RECIPE_SWITCH))
    game = host.CreateGame(game_type="duel", seat_count=2, options=options).game
    host.JoinGame(game_id=game.id)
    host.AddBot(game_id=game.id, bot="random")
    visitor = await visit(server, locale=locale, **SMALL_PHONE)
    await visitor.become(host)
    await visitor.open(game.id)
    page, result = visitor.page, visitor.page.locator(".result")

    while True:
        await visitor.choices.or_(result).first.wait_for()
        if await result.count():
            break
        await assert_tappable(visitor.choices)
        needed = (
            ".score b, .wanted b"
            + ", .dice p" * await page.locator(".dice .die").first.is_visible()
        )
        for each in await page.locator(needed).all():
            await expect(each).to_be_in_viewport(ratio=0.99)
        await visitor.choices.nth(random.randrange(await visitor.choices.count())).tap()

    assert unpacked(api.game(game.id).view).phase == duel.PHASE_OVER
    assert await page.evaluate("document.documentElement.scrollWidth") == 375


async def test_a_tap_magnifies_a_district_and_a_second_one_takes_a_figure(api, take_over):
    wanted = duel.RemovePiece(district=5, party=duel.PARTY_POLICE)
    game, players = reach(api, "duel", lambda move: move == wanted, "random")
    visitor = await take_over(game, players, **SMALL_PHONE)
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
    # The buttons follow the scrolling by a frame.
    await visitor.page.evaluate(
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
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


async def test_every_choice_of_a_chase_is_shown_or_pointed_to(visit, server, api):
    host, random = api.guest(), Random(1)
    options = pack(chase.Options(max_rounds=25))
    game = host.CreateGame(game_type="chase", seat_count=2, options=options).game
    host.JoinGame(game_id=game.id)
    host.AddBot(game_id=game.id, bot="random")
    visitor = await visit(server, **SMALL_PHONE)
    await visitor.become(host)
    await visitor.open(game.id)
    result, spaces = visitor.page.locator(".result"), visitor.page.locator(".city [data-target]")
    checked = 0

    while True:
        await visitor.choices.or_(result).first.wait_for()
        if await result.count():
            break
        if await spaces.count():
            await assert_shown_or_pointed_to(visitor)
            checked += 1
        chosen = visitor.choices.nth(random.randrange(await visitor.choices.count()))
        await chosen.dispatch_event("click")

    assert checked > 0


async def test_a_button_at_the_edge_leads_to_the_barrier_spaces_beyond_it(api, take_over):
    game, players = reach(api, "chase", lambda move: isinstance(move, chase.PlaceBarrier))
    visitor = await take_over(game, players, **SMALL_PHONE)
    assert await assert_shown_or_pointed_to(visitor) > 0
    spaces = visitor.page.locator(".city [data-target]")

    async def shown():
        return {each["name"] for each in await spaces.evaluate_all(MEASURE) if each["shown"]}

    before = await shown()
    await visitor.page.get_by_role("button", name="more choice").first.tap()

    assert await shown() - before
    await assert_shown_or_pointed_to(visitor)
