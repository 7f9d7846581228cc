"""Several seats that decide at the same time."""

from itertools import permutations

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table.state import SERVER
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_DEFAULT_MOVES
from tests.kit.gavel import Gavel
from tests.kit.gavel import pb as gavel
from tests.table.given import HOST, NOON, SECOND, Given, clock, refused

GAVEL = GameType(Gavel())
PLAYERS = "red", "blue", "green"


def auction(**terms):
    return Given(3, *PLAYERS, game_type=GAVEL, **terms)


def test_a_simultaneous_game_says_so_in_its_terms():
    assert auction().entries[1].payload == pb.TermsSet(simultaneous=True)


def test_each_seat_has_its_own_moves_until_it_has_decided():
    game = auction()
    version = game.table.version

    game.do("blue", gavel.Bid(card=7))

    assert game.shown().waiting_for == [0, 2]
    assert [len(game.shown(player).legal_moves) for player in PLAYERS] == [7, 0, 7]
    assert [game.table.move_holds(seat, version) for seat in range(3)] == [True, False, True]
    with refused(NotNow, "NOT_YOUR_TURN"):
        game.do("blue", gavel.Bid(card=1))


def test_a_move_from_one_round_does_not_hold_in_the_next():
    game = auction()
    game.do("red", gavel.Bid(card=1))
    game.do("blue", gavel.Bid(card=2))
    version = game.table.version

    game.do("green", gavel.Bid(card=3))

    assert game.table.deciding == (0, 1, 2)
    assert not any(game.table.move_holds(seat, version) for seat in range(3))


def test_the_order_of_the_moves_changes_nothing():
    states = set()
    for order in permutations(range(3)):
        game = auction()
        for seat in order:
            game.move(gavel.Bid(card=seat + 1), seat=seat)
        states.add(game.table.state)

    assert len(states) == 1


def test_each_seat_has_its_own_clock_and_the_last_to_decide_gets_a_new_turn_too():
    game = auction(clock=clock(per_turn=5, bank=60, increment=2))

    game.move(seat=2, after=4)
    game.move(seat=0, after=11)
    shown = game.shown().seats
    assert [seat.deadline.ToMilliseconds() for seat in shown] == [0, NOON + 65 * SECOND, 0]
    game.move(seat=1, after=10)

    assert game.seconds_left() == [57, 47, 67]


def test_another_seats_move_restarts_no_move_timeout():
    game = auction(move_timeout_millis=60 * SECOND)
    version = game.table.version
    game.move(seat=0, after=50)

    assert game.time_out()[0] == pb.TurnTimedOut(seat=1)

    assert (game.table.deciding, game.table.deadline) == ((2,), NOON + 60 * SECOND)
    assert game.table.move_holds(2, version)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [({"clock": clock(bank=60)}, "timed_out"), ({"move_timeout_millis": SECOND}, "resigned")],
)
@pytest.mark.parametrize("present", [[], [0], [2]])
def test_no_seat_wins_by_being_the_last_of_those_who_are_absent(terms, reason, present):
    game = auction(**terms)
    for seat in range(3):
        game.move(seat=seat)

    while not game.table.finished:
        if present and present[0] in game.table.deciding:
            game.move(seat=present[0])
        else:
            game.time_out()

    result = game.shown().result
    assert (result.reason, result.winners, game.table.in_play) == (reason, present, present)


def test_default_moves_end_with_the_round():
    game = auction(clock=clock(per_turn=5, on_expiry=ON_EXPIRY_DEFAULT_MOVES))
    game.move(seat=0)
    game.move(seat=1)

    events = game.time_out()

    assert [type(event) for event in events].count(gavel.BidSealed) == 1
    assert (game.table.deciding, game.seconds_left()) == ((0, 1, 2), [5, 5, 5])


def test_bots_decide_in_seat_order_without_waiting_for_players():
    game = Given(3, "red", game_type=GAVEL)
    for _ in range(2):
        game.do(HOST, pb.AddBot(bot="greedy"))

    assert [game.do(SERVER, gavel.Bid(card=1))[0].seat for _ in range(2)] == [1, 2]
    assert (game.table.deciding, game.table.bot_seat) == ((0,), None)


def test_a_sealed_bid_is_not_taken_back_unasked():
    game = auction(allow_takebacks=True)
    game.move(seat=0)

    assert game.do("red", pb.RequestTakeback())[0].asked == [1, 2]
