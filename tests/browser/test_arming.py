"""Nothing acts on a choice that the player has had no time to see."""

import time
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser.visitor import PHONE
from tests.ledger.scenes import let_all_move
from tests.support.api import next_move
from tests.support.positions import reach

ARMING_MILLIS = 400


@asynccontextmanager
async def in_a_hurry(visitor, control):
    """Whatever follows the first press on `control` is too early, however slow this machine is."""
    await control.click(trial=True)
    await visitor.record_calls()
    await visitor.set_arming_delay(600_000)
    yield control
    await visitor.set_arming_delay(ARMING_MILLIS)


def any_move(_):
    return True


async def test_a_double_click_does_not_confirm_but_a_second_look_does(api, take_over):
    game_id, players = api.start_game()
    let_all_move(game_id, players)
    visitor = await take_over(players[0].game(game_id), players, guarded=True)

    async with in_a_hurry(visitor, visitor.button("Resign")) as resign:
        await resign.dblclick()
    await expect(visitor.button("Really resign?")).to_have_attribute("aria-disabled", "true")
    assert await visitor.calls("Resign") == 0

    await visitor.page.reload()
    await visitor.button("Resign").click()
    await visitor.button("Really resign?").click()
    await expect(visitor.prompt).to_contain_text("You lose player-")
    await expect(visitor.prompt).to_contain_text("has resigned.")


async def test_two_taps_in_the_lobby_count_as_one(visit, server, api):
    visitor = await visit(server, guarded=True, viewport=PHONE, has_touch=True)
    await visitor.enter_lobby("Red")
    token = await visitor.page.evaluate("JSON.parse(localStorage['rapsheet.player']).token")
    game = api.with_token(token).CreateGame(game_type="chase", seat_count=4).game
    await visitor.open(game.id)

    async def taps_twice(control, method):
        async with in_a_hurry(visitor, control):
            button = await control.element_handle()
            await button.tap()
            await button.tap(force=True)
        return await visitor.calls(method)

    assert await taps_twice(visitor.button("Call it off"), "CancelGame") == 0
    bots = visitor.page.get_by_role("group", name="Add a bot").get_by_role("button")
    assert await taps_twice(bots.first, "AddBot") == 1
    await visitor.page.goto(visitor.url)
    async with in_a_hurry(visitor, visitor.button("Forget me")) as forget:
        await forget.tap()
        await expect(visitor.button("Forget me for good")).to_have_attribute(
            "aria-disabled", "true"
        )


async def test_a_double_click_picks_one_die(api, take_over):
    visitor = await take_over(*reach(api, "duel", any_move), guarded=True)
    dice = visitor.region("Dice").get_by_role("button")

    async with in_a_hurry(visitor, dice.first) as die:
        await die.click()
        await expect(visitor.prompt).to_contain_text("Pick a die for your action")
        await dice.first.click(force=True)

    assert await visitor.calls("SubmitMove") == 1


async def test_a_held_enter_makes_one_move(api, take_over):
    visitor = await take_over(*reach(api, "duel", any_move), guarded=True)
    armed = visitor.page.locator("[data-target=open]:focus:not([aria-disabled])")
    await visitor.record_calls()
    await visitor.region("Dice").get_by_role("button").first.focus()
    await armed.wait_for()

    await visitor.page.keyboard.down("Enter")
    await expect(visitor.prompt).to_contain_text("Pick a die for your action")
    await armed.wait_for()
    await visitor.page.keyboard.down("Enter")  # a repeat, as the key is still down
    assert await visitor.calls("SubmitMove") == 1

    await visitor.page.keyboard.up("Enter")
    await visitor.page.keyboard.press("Enter")
    assert await visitor.calls("SubmitMove") == 2


async def test_what_skip_uncovers_is_armed_after_a_moment(api, visit, server):
    game_id, players = api.start_game()
    seat = 1 - api.game(game_id).waiting_for[0]
    visitor = await visit(server, guarded=True, reduced_motion="no-preference")
    await visitor.page.clock.install()
    await visitor.become(players[seat])
    async with visitor.page.expect_request("**/WatchGame"):
        await visitor.open(game_id)
    await visitor.record_calls()
    await visitor.page.clock.pause_at(time.time() + 30)
    while api.game(game_id).waiting_for != [seat]:
        rival, move = next_move(game_id, players)
        rival.SubmitMove(**move)

    skip = visitor.button("Skip")
    while not await visitor.targets.count():  # each update that is still on its way has a Skip
        await skip.or_(visitor.targets).first.click(force=True)
    await visitor.targets.first.click(force=True)
    assert await visitor.calls("SubmitMove") == 0

    await visitor.page.clock.run_for(ARMING_MILLIS)
    await visitor.region("Dice").get_by_role("button").first.click()
    assert await visitor.calls("SubmitMove") == 1
