"""Declining a seat, and how a rematch offer ends and is made again."""

from contextlib import ExitStack

import pytest

from rapsheet.domain.table.lobby.rematch import MAX_OFFERS
from rapsheet.service.games.presence import GRACE_MILLIS
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING
from tests.support.api import refused
from tests.support.site import Site
from tests.support.waiting import eventually
from tests.table.served import first_move, kinds, listed, verdict

HOUR, DAY = 3600, 86_400


@pytest.fixture(scope="module")
def club():
    with ExitStack() as stack:
        yield Site(stack, replicas=2, partitions=2)


def finished(club, **terms):
    game_id, (red, blue) = club.a.start_game(**terms)
    red.Resign(game_id=game_id)
    return game_id, red, blue.through(club.b)


def offer(player, game_id):
    return player.JoinGame(game_id=player.Rematch(game_id=game_id).game.id).game


def bank(seconds):
    return {"clock": {"bank": {"seconds": seconds}}}


def test_declining_a_reserved_seat_ends_the_table(club):
    red, blue, stranger = (club.a.guest() for _ in range(3))
    game_id = club.arrange(red, blue).game.id
    red.JoinGame(game_id=game_id)
    with refused("PERMISSION_DENIED", "NOT_SEATED"):
        stranger.DeclineSeat(game_id=game_id)
    with refused("FAILED_PRECONDITION", "ALREADY_SEATED"):
        red.DeclineSeat(game_id=game_id)

    answer = blue.DeclineSeat(game_id=game_id, command_id="no")

    assert kinds(answer.events) == ["SeatDeclined", "GameFinished"]
    assert answer.game.result.reason == "cancelled"
    assert [seat.declined for seat in answer.game.seats] == [False, True]
    assert blue.DeclineSeat(game_id=game_id, command_id="no").events == answer.events
    assert verdict(red, game_id) == "holds"
    with refused("FAILED_PRECONDITION", "GAME_OVER"):
        blue.JoinGame(game_id=game_id)


def test_an_offer_ends_when_its_maker_leaves_the_table_and_can_be_made_again(club):
    game_id, red, blue = finished(club, private=False)
    first = offer(red, game_id)

    left = red.LeaveGame(game_id=first.id)

    assert kinds(left.events) == ["OfferWithdrawn", "GameFinished"]
    assert verdict(red, first.id) == "holds"
    second = offer(blue, game_id)
    assert red.game(game_id).rematch_id == second.id != first.id
    assert offer(red, game_id).status == GAME_STATUS_RUNNING


def test_an_offer_ends_when_its_maker_leaves_the_site_unless_the_game_is_slow(club):
    offers = []
    for seconds in DAY, 20 * HOUR:
        game_id, red, blue = finished(club, **bank(seconds))
        offers.append(offer(red, game_id).id)
        for player in blue, red:  # the rival only looks at it
            next(stream := player.WatchGame(game_id=offers[-1]))
            stream.cancel()

    def all_away(game_id):
        game = club.a.GetGame(game_id=game_id, include_presence=True).game
        return len(game.away_seats) == 2 or game.result.reason

    eventually(lambda: club.clock.advance(GRACE_MILLIS / 1000) or all(map(all_away, offers)))

    eventually(lambda: blue.game(offers[1]).result.reason)
    assert kinds(blue.events(offers[1]))[-2:] == ["OfferWithdrawn", "GameFinished"]
    assert verdict(blue, offers[1]) == "holds"
    assert blue.game(offers[0]).status == GAME_STATUS_OPEN


@pytest.mark.parametrize(
    ("terms", "seconds"), [(bank(30), 60), (bank(600), 600), ({}, HOUR), (bank(8 * DAY), 7 * DAY)]
)
def test_an_offer_lapses_at_its_games_pace_and_the_next_can_be_joined(club, terms, seconds):
    game_id, red, blue = finished(club, **terms)
    made = red.Rematch(game_id=game_id)
    assert made.game.deadline.seconds - made.events[0].time.seconds == seconds

    def after_the_lapse():  # an outage would restart the deadline
        club.clock.advance(seconds)
        return (game := blue.Rematch(game_id=game_id).game).id != made.game.id and game

    again = eventually(after_the_lapse)

    assert red.game(made.game.id).result.reason == "expired"
    assert blue.JoinGame(game_id=again.id).game.status == GAME_STATUS_OPEN


def test_nobody_loses_a_rematch_that_was_accepted_just_as_they_left(club):
    game_id, red, blue = finished(club, **bank(600))
    offer(red, game_id)
    game = offer(blue, game_id)
    while game.legal_moves:
        game = first_move(blue, game).game

    reason = eventually(lambda: club.clock.advance(600) or blue.game(game.id).result.reason)

    assert (reason, blue.game(game.id).result.absent_seats) == ("aborted", [1 - game.your_seat])


def test_an_offer_is_listed_for_its_players_only(club):
    game_id, red, blue = finished(club)
    made = red.Rematch(game_id=game_id)

    assert made.game.id not in listed(club.a.guest(), made, status=GAME_STATUS_OPEN)
    assert listed(blue, made, status=GAME_STATUS_OPEN, player_id=blue.player_id) == [made.game.id]


def test_nobody_can_pester_with_offers(club):
    game_id, red, blue = finished(club)
    for _ in range(2):
        blue.DeclineSeat(game_id=offer(red, game_id).id)
    with refused("FAILED_PRECONDITION", "REMATCH_DECLINED"):
        red.Rematch(game_id=game_id)

    for _ in range(MAX_OFFERS - 2):
        blue.LeaveGame(game_id=offer(blue, game_id).id)

    with refused("FAILED_PRECONDITION", "TOO_MANY_OFFERS"):
        blue.Rematch(game_id=game_id)
