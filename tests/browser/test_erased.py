"""An erased player has one label everywhere, and their name stays nowhere."""

from playwright.async_api import expect

from tests.browser.inspection import inspect
from tests.browser.visitor import Visitor
from tests.ledger.scenes import rated_game
from tests.support.api import refused

LABEL = "Deleted player"


async def test_an_erased_name_gives_way_to_one_label_on_every_page(visit, start_server, connect):
    api = connect(server := start_server())
    red, leaver = api.guest("Red"), api.guest("Leaver")
    game_id = rated_game(leaver, red).game.id
    addresses = f"games/{game_id}", f"games/{game_id}/replay", f"players/{leaver.player_id}"
    visitors = [await visit(server) for _ in addresses]
    for visitor, address in zip(visitors, addresses, strict=True):
        await visitor.become(red, "Red")
        await visitor.page.goto(f"{visitor.url}/#/{address}")
        await expect(visitor.page.get_by_role("main")).to_contain_text("Leaver")
    await visitors[0].button("Rematch").wait_for()

    leaver.DeletePlayer()

    for visitor in visitors:
        await expect(visitor.page.get_by_role("main")).not_to_contain_text("Leaver")
        await expect(visitor.page.get_by_role("main")).to_contain_text(LABEL)
    visitor = visitors[0]
    await expect(visitor.button("Rematch")).to_have_count(0)
    await visitor.page.goto(f"{visitor.url}/#/players/{red.player_id}")
    await expect(visitor.region("Duel rating")).to_contain_text(f"Lost against {LABEL}")
    await visitor.page.goto(visitor.url)
    await visitor.page.get_by_label("newcomers").check()
    for name in "Your games", "Finished", "Ratings", "Leaderboard":
        await expect(visitor.region(name)).to_contain_text(LABEL)
    with refused("INVALID_ARGUMENT", "NAME_RESERVED"):
        api.guest(LABEL)

    for made_up in "0" * len(red.player_id), "no%20body":
        await visitor.page.goto(f"{visitor.url}/#/players/{made_up}")
        await expect(visitor.page.get_by_role("heading")).to_have_text("There is no such player")
    for each in visitors:
        each.excuse_failed_requests()


async def test_forget_me_says_what_is_lost_and_reaches_another_tab(visit, server):
    first = await visit(server)
    second = Visitor(await first.page.context.new_page(), first.url)
    await first.enter_lobby("Leaver")
    # This tab learns of it from the server first, as one does whose call crosses the deletion.
    await second.page.add_init_script(
        "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    )
    await second.page.goto(second.url)
    await second.button("Forget me").wait_for()

    await first.button("Forget me").click()
    await expect(first.page.get_by_role("dialog")).to_contain_text("ratings and your progress in")
    await first.button("Forget me for good").click()

    for tab in first, second:
        await expect(tab.page.get_by_label("Your name")).to_have_value("")
        await expect(tab.page.locator("body")).not_to_contain_text("Leaver")
    await inspect(second, "forgotten")
    first.excuse_failed_requests()  # its open stream may be refused as the player is erased
