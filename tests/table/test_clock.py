"""Clocks: what a turn costs and earns, and what happens when the time is up."""

import pytest
from msgspec.structs import replace

from rapsheet.domain.refusal import Forbidden, Invalid, NotNow
from rapsheet.domain.table.show.descriptions import describe
from rapsheet.domain.table.state import SERVER
from rapsheet.domain.table.time.timeouts import EXPIRIES_TO_FORFEIT
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import ON_EXPIRY_BOT, ON_EXPIRY_DEFAULT_MOVES, ON_EXPIRY_FORFEIT, Result
from tests.kit.pig import pb as pig
from tests.table.given import NOON, PIG, SECOND, Given, clock, refused, under_way


def blitz(*players, **settings):
    players = players or ("red", "blue")
    settings = {"per_turn": 5, "bank": 60, "increment": 2} | settings
    return Given(len(players), *players, clock=clock(**settings))


def test_the_terms_follow_the_first_event_and_are_its_command():
    first, second = blitz().entries[:2]

    terms = pb.TermsSet(clock=clock(5, 60, 2, ON_EXPIRY_FORFEIT))
    assert second.payload == terms
    assert pb.Create.FromString(first.envelope.command.value) == pb.Create(terms=terms)
    assert describe(terms, PIG.rules) == (
        "The terms: 5 s free a turn, a bank of 1 min, an increment of 2 s, then a forfeit."
    )


def test_a_turn_within_its_free_time_costs_nothing_and_earns_the_increment():
    game = blitz()

    game.finish_turn(after=4)

    assert game.seconds_left() == [67, 65]


def test_a_turn_has_its_free_time_once_however_many_decisions_it_takes():
    game = blitz()

    game.do("red", pig.Roll(), NOON + 4 * SECOND)
    assert (game.table.waiting_for, game.table.deadline) == (0, NOON + 65 * SECOND)
    assert game.seconds_left() == [61, 65]
    game.finish_turn(after=11)

    assert [seat.bank.seconds for seat in game.shown().seats] == [52, 60]


def test_another_seat_that_resigns_or_is_deleted_restarts_no_clock():
    game = blitz("red", "blue", "green", "pink")

    game.do("green", pb.Resign(), NOON + 20 * SECOND)
    game.do(SERVER, pb.RemovePlayer(player_id="pink"), NOON + 30 * SECOND)

    assert game.table.deadline == NOON + 65 * SECOND


def test_a_seat_forfeits_at_its_deadline_and_not_before():
    game = under_way(clock=clock(5, 60))
    with refused(NotNow, "NOT_DUE"):
        game.do(SERVER, pb.TimeOut(), NOON + 65 * SECOND - 1)

    events = game.time_out()

    description = "Seat 1 is the last one left, and wins."
    assert events[0] == pb.ClockExpired(seat=0, on_expiry=ON_EXPIRY_FORFEIT)
    assert events[-1].result == Result(winners=[1], reason="timed_out", description=description)
    assert pb.SeatResigned not in map(type, events)
    assert [(s.timed_out, s.resigned) for s in game.shown().seats] == [(True, False), (False,) * 2]


def test_the_others_play_on_after_a_forfeit():
    game = under_way("red", "blue", "green", clock=clock(5, 60))

    game.time_out()

    assert (game.table.waiting_for, game.seconds_left()) == (1, [0, 65, 65])
    with refused(NotNow, "OUT_OF_TIME"):
        game.do("red", pb.Resign())


def test_a_late_move_is_refused_though_the_server_has_yet_to_act():
    game = blitz()

    with refused(NotNow, "OUT_OF_TIME"):
        game.do("red", pig.Roll(), game.table.deadline)


def test_a_bot_plays_on_until_the_player_returns():
    game = blitz(on_expiry=ON_EXPIRY_BOT)

    assert game.time_out()[1:] == [pb.AutopilotSet(seat=0, bot="greedy")]
    assert (game.table.bot_seat, game.table.deadline, game.shown().casual) == (0, None, True)
    game.finish_turn()
    game.do("red", pb.SetAutopilot())

    assert game.seconds_left() == [7, 65]
    with refused(NotNow, "NOT_ALLOWED"):
        game.do("red", pb.SetAutopilot(bot="greedy"))


def test_default_moves_play_out_the_turn_which_counts_as_one_timeout():
    game = blitz(on_expiry=ON_EXPIRY_DEFAULT_MOVES)

    events = game.time_out()

    assert list(map(type, events)) == [pb.ClockExpired, pig.DieRolled, pig.TurnEnded]
    assert (game.table.waiting_for, game.seconds_left()) == (1, [7, 65])
    assert [seat.timeouts for seat in game.shown().seats] == [1, 0]
    assert not game.shown().casual


def test_default_moves_do_not_go_on_for_ever():
    game = blitz(on_expiry=ON_EXPIRY_DEFAULT_MOVES)
    seating = replace(game.table.seating, timeouts=(0,) * (EXPIRIES_TO_FORFEIT - 1))
    game.table = replace(game.table, seating=seating)

    assert game.time_out()[-1].result.reason == "timed_out"


def test_an_outage_is_given_back_to_the_running_clock_and_the_move_still_holds():
    game = blitz()
    version = game.table.version

    game.do(SERVER, pb.GiveBackTime(millis=30 * SECOND), NOON + 32 * SECOND)

    assert (game.table.deadline, game.seconds_left()) == (NOON + 95 * SECOND, [63, 65])
    assert game.table.move_holds(0, version)


def test_no_more_is_given_back_than_has_passed_and_only_by_the_server():
    game = blitz()

    with refused(NotNow, "NOT_DUE"):
        game.do(SERVER, pb.GiveBackTime(millis=SECOND + 1), NOON + SECOND)
    with refused(Forbidden, "NOT_ADMIN"):
        game.do("red", pb.GiveBackTime(millis=1), NOON + SECOND)
    with refused(NotNow, "NOT_DUE"):
        Given(2, "red", "blue").do(SERVER, pb.GiveBackTime(millis=1), NOON + SECOND)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"clock": clock()}, "BAD_CLOCK"),
        ({"clock": clock(increment=5)}, "BAD_CLOCK"),
        ({"clock": clock(bank=60, increment=-1)}, "BAD_CLOCK"),
        ({"clock": clock(bank=31 * 86_400)}, "BAD_CLOCK"),
        ({"clock": clock(bank=60, on_expiry=9)}, "BAD_CLOCK"),
        ({"clock": clock(bank=60, bot="greedy")}, "BAD_CLOCK"),
        ({"clock": clock(bank=60), "move_timeout_millis": SECOND}, "BAD_CLOCK"),
        ({"clock": clock(bank=60, on_expiry=ON_EXPIRY_BOT, bot="clever")}, "UNKNOWN_BOT"),
        ({"clock": clock(bank=60, on_expiry=ON_EXPIRY_BOT), "scenario": "market"}, "BAD_TERMS"),
        ({"allow_autopilot": True, "scenario": "market"}, "BAD_TERMS"),
        ({"allow_takebacks": True, "scenario": "market"}, "BAD_TERMS"),
    ],
)
def test_terms_that_make_no_sense_are_refused(terms, reason):
    with refused(Invalid, reason):
        Given(3, **terms)
