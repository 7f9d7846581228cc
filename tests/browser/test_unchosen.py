"""No click or key does what the player never chose."""

import pytest
from playwright.async_api import expect

from rapsheet.domain.messages import pack
from rapsheet.games.duel.v1 import duel_pb2 as duel
from tests.browser.inspection import inspect
from tests.browser.visitor import SMALL_PHONE
from tests.support.positions import reach

# The labels of the targets that a click would reach, at the points of a grid over each district.
TARGETS_OVER = """(districts) => districts.flatMap((district) => {
    const { x, y, width, height } = district.querySelector("rect").getBoundingClientRect();
    const steps = [0.03, 0.15, 0.5, 0.85, 0.97];
    return steps.flatMap((across) => steps.flatMap((down) =>
        document.elementFromPoint(x + across * width, y + down * height)
            .closest("[data-target]")?.ariaLabel ?? []));
})"""


@pytest.mark.parametrize("options", [{"viewport": SMALL_PHONE, "has_touch": True}, {}])
async def test_no_point_of_a_district_picks_a_die(api, take_over, options):
    visitor = await take_over(*reach(api, "duel", lambda _: True), **options)

    assert await visitor.page.locator(".district").evaluate_all(TARGETS_OVER) == []


async def test_escape_backs_out_of_one_thing_and_enter_then_plays_nothing(api, take_over):
    options = pack(duel.Options(recipe=duel.RECIPE_TRIBUTE))
    visitor = await take_over(*reach(api, "duel", lambda _: True, options=options))
    page, keys = visitor.page, visitor.page.keyboard
    flask = visitor.region("Dice").get_by_role("button", name="Drink a potion")
    confirm = visitor.button("Waste Tribute: it scores 0 points now")
    await visitor.record_calls()

    await flask.press("Enter")
    await expect(confirm).to_be_focused()
    await keys.press("Escape")
    await expect(flask).to_be_focused()
    await keys.press("Enter")
    await visitor.button("Back").press("Enter")
    await expect(flask).to_be_focused()

    await keys.press("Enter")
    await page.locator(".badge").press("Enter")
    await page.get_by_role("dialog").wait_for()
    await keys.press("Escape")
    await expect(page.locator(".badge")).to_be_focused()
    await visitor.button("Abort").press("Enter")
    await visitor.button("Really abort?").press("Escape")
    await expect(visitor.button("Abort")).to_be_focused()
    await expect(confirm).to_be_visible()
    assert await visitor.calls("SubmitMove") == 0


async def test_a_search_goes_on_across_pages_and_never_ends_in_silence(
    visit, start_server, connect
):
    api = connect(server := start_server())
    watched, _ = api.start_game()
    visitor, rival = await visit(server), await visit(server)
    bar = visitor.region("Your search")
    await visitor.enter_lobby("Red")

    await visitor.search()
    await visitor.page.reload()
    await expect(bar).to_contain_text("Your search has ended. The page was loaded again.")
    await visitor.search()
    await visitor.region("Chase").get_by_role("button", name="Play a bot").click()
    await expect(bar).to_contain_text("Your search has ended. You sat down at another table.")

    await visitor.page.get_by_role("link", name="rapsheet").click()
    await visitor.search()
    await visitor.region("Duel").get_by_role("button", name="New table").click()
    await visitor.open(watched)
    await visitor.log.wait_for()
    await expect(bar).to_contain_text("Looking for players")
    await inspect(visitor, "watching-and-searching")
    await rival.enter_lobby("Blue")
    await rival.search()

    await expect(visitor.page.get_by_role("list", name="Players")).to_contain_text("Blue")
    await expect(bar).to_have_count(0)
