"""A host removes a player, and a banned player is told why."""

import pytest
from playwright.async_api import expect

from tests.browser.inspection import inspect
from tests.support.site import KEYS, as_admin

WORDS = {
    "en": (
        "Remove Blue",
        "Remove for good",
        "You were removed",
        "You are banned until",
        "You lose",
    ),
    "de": (
        "Blue entfernen",
        "Endgültig entfernen",
        "von diesem Tisch entfernt",
        "gesperrt",
        "verl",
    ),
}


@pytest.mark.parametrize("language", WORDS)
async def test_the_host_removes_a_player_who_cannot_sit_down_again(visit, server, api, language):
    remove, confirm, removed, *_ = WORDS[language]
    red, blue = api.guest("Red"), api.guest("Blue")
    game_id = red.CreateGame(game_type="chase", seat_count=3).game.id
    host, guest = [await visit(server, locale=language) for _ in range(2)]
    for visitor, player in (host, red), (guest, blue):
        player.JoinGame(game_id=game_id)
        await visitor.become(player)
        await visitor.open(game_id)

    await host.button(remove).click()
    await inspect(host, "remove-player")
    await host.button(confirm).click()

    await expect(host.page.get_by_role("dialog")).to_have_count(0)
    await expect(guest.page.get_by_role("main")).to_contain_text(removed)
    await expect(guest.page.get_by_role("main").locator(".buttons button")).to_have_count(0)
    await inspect(guest, "removed")


@pytest.mark.parametrize("language", WORDS)
async def test_a_player_who_is_banned_at_the_table_is_told_why(
    visit, start_server, connect, language
):
    *_, banned, lost = WORDS[language]
    api = connect(server := start_server(*KEYS))
    game_id, (_, player) = api.start_game()
    visitor = await visit(server, locale=language)
    await visitor.become(player)
    await visitor.open(game_id)
    await visitor.reaches(player.game(game_id).version)

    reason = "Called a rival <b>names</b>, twice, after a warning"
    as_admin(api).BanPlayer(player_id=player.player_id, reason=reason, duration={"seconds": 3600})

    notice = visitor.page.locator(".banned")
    await expect(notice).to_contain_text(banned)
    await expect(notice).to_contain_text(reason)
    await expect(visitor.page.locator(".result")).to_contain_text(lost)
    await expect(visitor.button("Rematch").or_(visitor.button("Revanche"))).to_have_count(0)
    await inspect(visitor, "banned")
    visitor.excuse_failed_requests()
