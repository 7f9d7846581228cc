"""The analysis of games that the table ends or interrupts, and not the rules."""

import pytest

from rapsheet.domain.table.state import SERVER
from rapsheet.domain.table.time.timeouts import timeout_command
from rapsheet.v1 import game_pb2, table_pb2
from tests.analysis.test_analysis import CountingPig, after_rolls, analysis_of, started, voided
from tests.kit.pig import pb


def agree(game, kind):
    game.apply("player-0", table_pb2.Propose(kind=kind))
    if not game.finished:  # until everyone has moved, an abort needs no consent
        game.apply("player-1", table_pb2.AnswerProposal(accept=True))


@pytest.mark.parametrize(
    ("kind", "reason"),
    [(game_pb2.PROPOSAL_KIND_DRAW, "agreed_draw"), (game_pb2.PROPOSAL_KIND_ABORT, "aborted")],
)
def test_an_agreed_end_is_held_against_nobody(kind, reason):
    so_far = analysis_of(voided(after_rolls(CountingPig(), 6, 6, 2)))
    agree(game := after_rolls(CountingPig(), 6, 6, 2), kind)

    analysis = analysis_of(game)

    assert (analysis.seats, analysis.marked_moves) == (so_far.seats, so_far.marked_moves)
    assert analysis.chances[:-1] == so_far.chances[:-1]
    assert (analysis.result.reason, analysis.chances[-1].win) == (reason, [0, 0])


def test_a_missed_first_move_is_held_against_nobody():
    clock = game_pb2.Clock(bank={"seconds": 60}, on_expiry=game_pb2.ON_EXPIRY_FORFEIT)
    game = started(CountingPig(), clock=clock)
    game.apply(SERVER, timeout_command(game.table), game.table.deadline)

    analysis = analysis_of(game)

    assert analysis.result.reason == "aborted"
    assert [(seat.loss, seat.forfeited) for seat in analysis.seats] == [(0, 0), (0, 0)]


def test_a_seat_that_an_operator_forfeits_gives_up_its_chance():
    game = after_rolls(CountingPig(), 6)
    game.apply(SERVER, table_pb2.ForfeitSeat(seat=1))

    analysis = analysis_of(game)

    assert [(seat.loss, seat.forfeited) for seat in analysis.seats] == [(0, 0), (0, 0.44)]


def test_a_move_after_a_pause_that_cancels_a_proposal_is_an_ordinary_decision():
    plain = analysis_of(voided(after_rolls(CountingPig(), 6, 6))).seats[0]
    game = after_rolls(CountingPig(), 6, move_timeout_millis=60_000)
    agree(game, game_pb2.PROPOSAL_KIND_PAUSE)
    for player in "player-0", "player-1":
        game.apply(player, table_pb2.Resume())
    game.apply("player-1", table_pb2.Propose(kind=game_pb2.PROPOSAL_KIND_DRAW))
    game.move(0, pb.Roll())

    seat = analysis_of(voided(game)).seats[0]

    assert (seat.loss, seat.decisions, seat.forfeited) == (plain.loss, 1, 0)
