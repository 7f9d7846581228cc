"""Who is away, and rematch offers that are declined, withdrawn or left, at the web table."""

import asyncio

import pytest
from playwright.async_api import expect

from rapsheet.service.games.presence import GRACE_MILLIS
from tests.browser.inspection import inspect
from tests.support.site import Site
from tests.support.waiting import eventually


@pytest.fixture
def site(stack):
    return Site(stack, partitions=1)


async def leaves(site, visitor, game_id):
    """Goes to the lobby, and skips time until the server has acted on that."""

    def is_noticed():
        site.clock.advance(GRACE_MILLIS / 1000)
        game = site.a.GetGame(game_id=game_id, include_presence=True).game
        return game.HasField("result") if game.rematch_of else game.away_seats

    await visitor.page.goto(f"{visitor.url}/#/")
    await asyncio.to_thread(eventually, is_noticed)


async def lapses(site, game_id):
    def has_ended():  # an outage would restart the deadline
        game = site.a.game(game_id)
        site.clock.advance(max(0, game.deadline.seconds - site.clock.now() // 1000))
        return game.HasField("result")

    await asyncio.to_thread(eventually, has_ended)


async def offers(visitor):
    await visitor.button("Rematch").click()
    await visitor.button("Withdraw").wait_for()
    return visitor.game_id


async def test_a_player_who_closes_the_game_is_away_until_they_return(sit, site):
    game_id, mover, waiter = await sit(on=site.server)
    await mover.choices.first.wait_for()

    await leaves(site, mover, game_id)

    await expect(waiter.prompt).to_contain_text(f"Waiting for {mover.name}, who is away…")
    await waiter.page.get_by_text("away · to move").wait_for()
    await inspect(waiter, "away")
    await mover.open(game_id)
    await expect(waiter.prompt).to_contain_text(f"Waiting for {mover.name}…")
    await expect(waiter.page.get_by_text("away · to move")).to_have_count(0)


async def test_an_open_table_says_that_its_host_is_away(visit, site):
    host, visitor = site.user(name="Red"), await visit(site.server)
    game_id = host.CreateGame(game_type="duel", seat_count=2).game.id
    host.JoinGame(game_id=game_id)

    await visitor.enter_lobby("Blue")

    await expect(visitor.region("Open tables")).to_contain_text("Red (away)")
    await visitor.open(game_id)
    seats = visitor.page.get_by_role("list", name="Seats").get_by_role("listitem")
    await expect(seats).to_have_text(["Red (away)", "free"])


async def test_a_reserved_seat_is_declined(visit, site):
    red, blue = site.user(name="Red"), site.user(name="Blue")
    game_id, visitor = site.arrange(red, blue).game.id, await visit(site.server)
    await visitor.become(blue, "Blue")
    await visitor.open(game_id)

    await visitor.button("Decline").click()
    await visitor.button("Really decline?").click()

    await expect(visitor.page.get_by_role("main")).to_contain_text("Blue declined")
    await visitor.page.get_by_role("link", name="Back to the lobby").click()
    await expect(visitor.region("Your games")).to_contain_text("Declined")


async def test_an_offer_ends_however_it_is_left_and_the_next_is_played(sit, site):
    game_id, maker, rival = await sit(on=site.server)
    maker.client.resign(game_id)
    main, back = maker.page.get_by_role("main"), maker.page.get_by_text("Back to the last game")

    await offers(maker)
    await rival.button("Decline").wait_for()
    await inspect(rival, "rematch-offer")
    await rival.button("Decline").click()
    await expect(main).to_contain_text(f"{rival.name} declined")
    await back.click()

    await lapses(site, await offers(maker))
    await expect(main).to_contain_text(f"{rival.name} did not join in time.")
    await inspect(maker, "rematch-lapsed")
    await back.click()

    offer_id = await offers(maker)
    await expect(rival.prompt).to_contain_text(f"{maker.name} wants a rematch.")
    await leaves(site, maker, offer_id)
    await expect(rival.button("Accept the rematch")).to_have_count(0)

    await offers(rival)
    await maker.open(game_id)
    await maker.button("Accept the rematch").click()
    await expect(rival.log).to_contain_text("The game starts")
