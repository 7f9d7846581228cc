"""Games that a site's backend has arranged, at the web table."""

import pytest
from playwright.async_api import expect

from tests.support.site import Site


@pytest.fixture
def site(stack):
    return Site(stack)


async def test_only_a_reserved_player_is_offered_the_seat(visit, site):
    red, blue, green = (site.user(name=name) for name in ("Red", "Blue", "Green"))
    game = site.arrange(red, blue, join_timeout={"seconds": 600}).game
    player, outsider = await visit(site.server), await visit(site.server)
    await player.become(blue, "Blue")
    await outsider.become(green, "Green")

    await outsider.open(game.id)
    await expect(outsider.page.get_by_role("main")).to_contain_text("Every seat is reserved.")
    assert await outsider.button("Take a seat").count() == 0
    assert await outsider.page.get_by_label("Invite players").count() == 0

    await player.page.goto(player.url)
    await player.region("Your games").get_by_text("Take your seat").click()
    await expect(player.page.get_by_role("main")).to_contain_text("is off if they have not by")
    await player.button("Take a seat").click()
    seats = player.page.get_by_role("list", name="Seats").get_by_role("listitem")
    await expect(seats).to_have_text(["Red is expected", "Blue (you)"])

    red.JoinGame(game_id=game.id)
    await expect(player.log).to_contain_text("The game starts")
    site.admin.DeletePlayer(player_id=red.player_id)
    await expect(player.prompt).to_contain_text("You win!")
    await expect(player.log).to_contain_text("Deleted player is removed")
    assert "resign" not in await player.page.get_by_role("main").inner_text()


async def test_an_expired_game_names_who_did_not_come(visit, site):
    red, blue = site.user(name="Red"), site.user(name="Blue")
    game = site.arrange(red, blue, join_timeout={"seconds": 1}).game
    visitor = await visit(site.server)
    await visitor.become(red, "Red")

    await visitor.open(game.id)

    page = visitor.page
    await expect(page.get_by_role("main")).to_contain_text("Red and Blue did not join in time.")
    await page.get_by_role("link", name="Back to the lobby").click()
    await expect(visitor.region("Your games")).to_contain_text("Missed")
