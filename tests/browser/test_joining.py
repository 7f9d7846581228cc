"""What one learns of a table before sitting down, and of an invitation that comes too late."""

import pytest
from playwright.async_api import expect


@pytest.mark.parametrize("private", [False, True])
async def test_the_hosts_address_shows_a_joiner_the_terms(visit, server, api, private):
    host, guest = await visit(server), await visit(server)
    await host.enter_lobby("Red")
    choices = {"Shadow": "Fence", "Lair": "Top left", "Pace": "Blitz"}
    link = await host.new_table("Duel", private=private, **choices)
    await expect(host.page).to_have_url(link)

    await guest.page.goto(host.page.url)

    facts = ["Red", "2", "Fence", "Drawn by lot", "Top left"]
    await expect(guest.page.get_by_role("definition")).to_contain_text(facts)
    await expect(guest.page.get_by_role("main")).to_contain_text("3 minutes, plus 3 seconds")
    guest.excuse_failed_requests()


async def test_an_invitation_says_that_its_table_has_started_or_closed(visit, server, api):
    host, guest = api.guest("Red"), await visit(server)
    terms = {"game_type": "duel", "seat_count": 2, "private": True}
    started, closed = (host.CreateGame(**terms).game for _ in range(2))
    heading = guest.page.get_by_role("heading")
    await guest.open(f"{started.id}?invite={started.invite_code}")
    await expect(guest.page.get_by_role("main")).to_contain_text("You are invited")

    host.JoinGame(game_id=started.id)
    host.AddBot(game_id=started.id, bot="random")
    host.CancelGame(game_id=closed.id)

    await expect(heading).to_have_text("This game has started without you")
    await guest.open(f"{closed.id}?invite={closed.invite_code}")
    await expect(heading).to_have_text("This table has been closed")
    await guest.open(f"{closed.id}?invite=guessed")
    await expect(guest.page.get_by_role("alert")).to_contain_text("There is no such game")
    guest.excuse_failed_requests()


async def test_the_form_explains_shadow_recipe_and_lair(visit, server):
    visitor = await visit(server)
    await visitor.enter_lobby("Red")
    box = visitor.region("Duel")

    await box.get_by_role("button", name="New table").click()

    hints = box.locator(".explained small")
    await expect(hints).to_contain_text(["neither player", "a potion does", "the Commissioner"])
    await box.get_by_label("Recipe").select_option("Mirror")
    await expect(hints.nth(1)).to_contain_text("opposite face")
