"""Quick match, the ratings and a player's page."""

import pytest
from playwright.async_api import expect

from tests.browser.visitor import SMALL_PHONE
from tests.ledger.scenes import let_all_move, rated_game, start_rated
from tests.support.waiting import eventually


@pytest.fixture
def own(start_server):
    return start_server("--guest-rate", "1000")


async def test_two_browsers_find_each_other_and_see_what_the_game_did(visit, own, connect):
    api = connect(own)
    players, visitors = [api.guest("Red"), api.guest("Blue")], [await visit(own), await visit(own)]
    for player, visitor in zip(players, visitors, strict=True):
        await visitor.become(player)
        await visitor.page.goto(visitor.url)
        await visitor.search()
    red, blue = visitors
    for visitor in visitors:
        await expect(visitor.log).to_contain_text("The game starts")
    game_id = red.game_id
    assert blue.game_id == game_id

    seated = sorted(players, key=lambda player: player.game(game_id).your_seat)
    let_all_move(game_id, seated)
    players[1].Resign(game_id=game_id)

    rated = api.GetRatingChanges(game_id=game_id).game.changes
    gained = max(change.after.ordinal for change in rated)
    changes = blue.page.get_by_role("list", name="Rating changes")
    await expect(changes).to_contain_text(f"Red 0.0 → {gained:.1f} +{gained:.1f}")
    await red.page.locator(".badge").click()
    await expect(red.page.get_by_role("dialog")).to_contain_text("Your share.")
    await expect(blue.page.get_by_role("banner")).to_contain_text("Rated")
    await changes.get_by_role("link", name="Red").click()
    await expect(blue.region("Duel rating")).to_contain_text("Won against Blue")
    await expect(blue.region("All games").locator(".tag")).to_have_text("Won")
    await blue.page.get_by_role("link", name="rapsheet").click()
    await expect(blue.region("Ratings").get_by_label("Game")).to_have_value("duel")


async def test_a_search_can_be_cancelled_and_bots_can_fill_in(visit, own):
    visitor = await visit(own)
    await visitor.enter_lobby("Red")
    await visitor.search()

    await visitor.button("Cancel").click()
    await visitor.page.get_by_label("If nobody comes").select_option("10")
    await visitor.button("Search").click()

    await expect(visitor.log).to_contain_text("The game starts")
    await expect(visitor.page.locator(".table")).to_contain_text("bot")


async def test_the_list_leads_to_a_players_chart_and_games(visit, own, connect):
    api, visitor = connect(own), await visit(own)
    champion, rivals = api.guest("<i>Red"), [api.guest(f"Rival {n}") for n in range(5)]
    for rival in rivals * 2:
        game_id = rated_game(champion, rival).game.id
    api.GetRatingChanges(game_id=game_id)
    shown = f"{champion.GetPlayerStats(game_type='duel').rating.ordinal:.1f}"
    await visitor.page.goto(visitor.url)
    ratings = visitor.region("Ratings")
    await expect(ratings).to_contain_text("Nobody is listed yet.")

    await ratings.get_by_label("Game").select_option("duel")
    await ratings.get_by_label("newcomers").check()
    await expect(ratings.get_by_role("link")).to_have_count(5)
    await ratings.get_by_label("newcomers").uncheck()
    await ratings.get_by_role("link", name=f"1. <i>Red 10 games {shown}").click()

    history = visitor.region("Duel rating")
    chart = history.get_by_role("img", name=f"from 0.0 to {shown} in 10 games")
    await expect(chart.locator("circle")).to_have_count(11)
    await history.get_by_role("link", name="Won against Rival 4").click()
    await expect(visitor.page.get_by_label("Rating changes")).to_contain_text(f"→ {shown}")
    assert visitor.game_id == game_id


async def test_only_a_game_that_counted_is_called_rated(visit, own, connect):
    api, visitor = connect(own), await visit(own, viewport=SMALL_PHONE)
    red, blue = api.guest("Red"), api.guest("Blue")
    rated_game(red, blue)
    red.Resign(game_id=(unplayed := start_rated([red, blue])))
    eventually(lambda: red.GetPlayerStats().HasField("rating"))  # the page asks only once
    await visitor.become(red)
    await visitor.page.goto(visitor.url)

    rows = visitor.region("Your games").get_by_role("link")
    await expect(rows).to_contain_text(["Duel · 1 hour", "Duel · rated · 1 hour"])
    await expect(visitor.region("Ratings").get_by_label("Game")).to_have_value("duel")
    await visitor.open(unplayed)
    await expect(visitor.page.get_by_role("banner")).to_contain_text("Not rated")
    await expect(visitor.prompt).to_contain_text("the game ended before all had moved")


async def test_back_from_a_players_page_returns_to_the_same_spot(visit, own, connect):
    api, visitor = connect(own), await visit(own, viewport=SMALL_PHONE)
    for number in range(3):
        last = rated_game(api.guest(f"Red {number}"), api.guest(f"Blue {number}"))
    api.GetRatingChanges(game_id=last.game.id)
    await visitor.page.goto(visitor.url)
    ratings = visitor.region("Ratings")
    await ratings.get_by_label("Game").select_option("duel")
    await ratings.get_by_label("newcomers").check()
    await ratings.get_by_role("button", name="Next").click()
    await expect(row := ratings.get_by_role("link")).to_have_count(1)
    await row.scroll_into_view_if_needed()
    name, scrolled = await row.inner_text(), await visitor.page.evaluate("scrollY")

    await row.click()
    await visitor.region("Duel rating").wait_for()
    await visitor.page.go_back()

    await expect(row).to_have_text(name, use_inner_text=True)
    await expect(row).to_be_in_viewport()
    await visitor.page.wait_for_function("(y) => scrollY === y", arg=scrolled)
