"""Takebacks: who is asked, what returns, and that none gains anything."""

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.rules import EVERYTHING
from rapsheet.domain.table.state import SERVER
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import Takeback
from tests.kit.pig import Pig
from tests.kit.pig import pb as pig
from tests.table.given import HOST, SECOND, Given, clock, refused

ASK, YES, NO = pb.RequestTakeback(), pb.AnswerTakeback(accept=True), pb.AnswerTakeback()


def rolled(*players, **terms):
    """Red has rolled, and may hold."""
    players = players or ("red", "blue")
    game = Given(len(players), *players, allow_takebacks=True, **terms)
    game.do("red", pig.Roll())
    assert game.table.waiting_for == 0
    return game


def test_a_slip_that_nothing_has_followed_is_taken_back_at_once():
    game = rolled()
    before = game.table
    game.do("red", pig.Hold())

    assert game.do("red", ASK) == [
        pb.TakebackRequested(seat=0, to_version=before.version),
        pb.TakenBack(seat=0, to_version=before.version),
    ]
    assert (game.table.state, game.table.waiting_for) == (before.state, 0)
    assert game.shown().casual
    assert not game.table.move_holds(0, before.version)
    with refused(NotNow, "NOTHING_TO_TAKE_BACK"):
        game.do("red", ASK)


def test_a_roll_is_taken_back_once_every_other_player_agrees_and_the_next_draw_is_new():
    game = rolled("red", "blue", "green")
    version = game.table.version

    (request,) = game.do("red", ASK)
    game.do("green", YES)

    assert game.shown().takeback == Takeback(
        to_version=request.to_version, request_version=version + 1, waiting_for=[1], agreed=[2]
    )
    assert [game.shown(p).can_answer_takeback for p in ("red", "blue", "green")] == [0, 1, 0]
    assert (game.table.state.at_stake > 0, game.shown().casual) == (True, False)
    assert game.table.move_holds(0, version)
    for player in ("red", "green"):
        with refused(NotNow, "NOT_ASKED"):
            game.do(player, YES)
    assert type(game.do("blue", YES)[-1]) is pb.TakenBack
    assert (game.table.state.at_stake, game.table.draws.public_draws) == (0, 1)


def test_a_seat_asks_once_a_decision():
    game = rolled()
    assert game.shown("red").can_request_takeback
    game.do("red", ASK)
    game.do("blue", NO)

    assert not game.shown("red").can_request_takeback
    with refused(NotNow, "ALREADY_ASKED"):
        game.do("red", ASK)
    with refused(NotNow, "NO_TAKEBACK"):
        game.do("blue", YES)


def test_a_move_cancels_the_request_and_a_late_yes_does_not_go_to_the_next():
    game = rolled()
    game.do("red", ASK)
    first = game.shown().takeback.request_version
    game.do("red", pig.Hold())
    game.do("blue", pig.Roll())
    assert not game.shown().HasField("takeback")

    (request,) = game.do("red", ASK)

    assert request.asked == [1]  # a rival's move has followed
    with refused(NotNow, "TAKEBACK_PENDING"):
        game.do("blue", ASK)
    with refused(NotNow, "NO_TAKEBACK"):
        game.do("blue", pb.AnswerTakeback(accept=True, request_version=first))


def test_bots_agree_but_a_player_on_autopilot_is_asked():
    game = Given(3, "red", "blue", allow_takebacks=True, allow_autopilot=True)
    game.do(HOST, pb.AddBot(bot="greedy"))
    game.do("blue", pb.SetAutopilot(bot="random"))
    game.do("red", pig.Roll())

    assert game.do("red", ASK)[0].asked == [1]


def test_a_move_that_uncovers_an_older_secret_needs_consent():
    class Showdown(Pig):
        def view(self, state, sight):
            return super().view(state, EVERYTHING if any(state.scores) else sight)

    game = rolled(game_type=GameType(Showdown()))
    game.do("red", pig.Hold())

    assert game.do("red", ASK)[0].asked == [1]


@pytest.mark.parametrize(
    ("actor", "command"),
    [
        ("green", pb.Resign()),
        (SERVER, pb.TimeOut()),
        (SERVER, pb.RemovePlayer(player_id="green")),
        (SERVER, pb.ReplaceSeat(seat=2, bot="random")),
    ],
)
def test_no_takeback_crosses_a_resignation_a_timeout_or_a_replacement(actor, command):
    game = rolled("red", "blue", "green", move_timeout_millis=SECOND)
    game.do("red", pig.Hold())
    game.do("blue", pig.Roll())
    game.do("red", ASK)

    game.do(actor, command, game.table.deadline)

    with refused(NotNow, "NO_TAKEBACK"):
        game.do("blue", YES)
    for player in ("red", "blue"):
        with refused(NotNow, "NOTHING_TO_TAKE_BACK"):
            game.do(player, ASK)


def test_takebacks_need_the_terms_and_a_running_game():
    with refused(NotNow, "NOT_ALLOWED"):
        Given(2, "red", "blue").do("red", ASK)
    game = rolled()
    game.do("red", pb.Resign())
    with refused(NotNow, "GAME_OVER"):
        game.do("red", ASK)


def test_no_time_returns_and_no_increment_is_earned_twice():
    game = rolled(clock=clock(per_turn=5, bank=60, increment=10))

    seconds_left = []
    for _ in range(3):
        game.move(pig.Hold(), after=3)
        game.do("red", ASK, game.table.time + 6 * SECOND)
        seconds_left.append(game.seconds_left())

    assert seconds_left == [[66, 64], [57, 64], [48, 64]]


def test_taking_a_move_back_again_and_again_does_not_run_a_rivals_clock_down():
    game = rolled(clock=clock(bank=100))
    game.do("red", pig.Hold())
    game.finish_turn(after=90)
    game.do("red", pig.Roll())

    for _ in range(20):
        game.do("red", pig.Hold())
        game.do("red", ASK, game.table.time + SECOND)

    assert game.seconds_left() == [80, 9]


def test_a_move_that_is_taken_back_unasked_has_bought_no_time_to_think():
    game = rolled(clock=clock(bank=60))
    deadline = game.table.deadline
    game.move(pig.Hold(), after=30)
    game.do(SERVER, pb.GiveBackTime(millis=5 * SECOND), game.table.time + 5 * SECOND)

    with refused(NotNow, "OUT_OF_TIME"):
        game.do("red", ASK, deadline + 5 * SECOND)
    game.do("red", ASK, deadline)

    assert game.table.deadline == deadline + 5 * SECOND


def test_an_agreed_takeback_does_not_charge_the_asker_for_the_rivals_turn():
    game = rolled(clock=clock(bank=60))
    game.move(pig.Hold(), after=30)
    game.move(pig.Roll(), after=40)

    game.do("red", ASK)
    game.do("blue", YES)

    assert game.seconds_left() == [30, 20]


def test_an_agreed_takeback_makes_a_move_timeout_no_later():
    game = rolled(move_timeout_millis=60 * SECOND)
    game.do("red", pig.Hold())
    game.do("blue", pig.Roll())
    deadline = game.table.deadline

    game.do("red", ASK, game.table.time + 20 * SECOND)
    game.do("blue", YES, game.table.time + 20 * SECOND)

    assert (game.table.waiting_for, game.table.deadline) == (0, deadline)


def test_a_takeback_is_no_escape_from_a_clock_that_has_run_out():
    game = rolled(clock=clock(bank=60))
    game.do("red", ASK)

    with refused(NotNow, "OUT_OF_TIME"):
        game.do("blue", YES, game.table.deadline)


def test_a_move_that_is_made_again_earns_no_new_move_timeout():
    duel = installed_games().newest("duel")
    game = Given(2, "red", "blue", game_type=duel, allow_takebacks=True, move_timeout_millis=60_000)
    seat = game.table.waiting_for
    game.move()
    while game.table.waiting_for != seat:
        seat = game.table.waiting_for
        game.move()
    deadline, (asker, other) = game.table.deadline, ("red", "blue")[:: -1 if seat else 1]

    for _ in range(3):
        if game.do(asker, ASK, game.table.time + 5 * SECOND)[0].asked:
            game.do(other, YES)
        assert game.table.deadline == deadline
        game.move(after=5)
        assert (game.table.waiting_for, game.table.deadline) == (seat, deadline)
