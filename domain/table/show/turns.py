"""Encodes the fields of a `Game` that follow from its clocks and agreements."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rapsheet.domain.refusal import Refusal
from rapsheet.domain.table.agreements.consent import open_request
from rapsheet.domain.table.agreements.gifts import require_may_give
from rapsheet.domain.table.agreements.pauses import not_ready
from rapsheet.domain.table.agreements.proposals import KINDS, require_may_propose
from rapsheet.domain.table.agreements.takebacks import decision_to_take_back
from rapsheet.domain.table.guards import require_request_left
from rapsheet.domain.table.state import Request, TableState
from rapsheet.domain.table.time.tracking import time_control
from rapsheet.domain.wire import millis_field
from rapsheet.v1.game_pb2 import PROPOSAL_KIND_ABORT, Game, GameSummary, Proposal, Seat, Takeback

# What a seat may call after the first round, until somebody asks for something. Most moves send it.
USUAL_CALLS = Game(can_propose=KINDS).SerializeToString()
USUAL_CALLS_WITH_CLOCK = Game(can_propose=KINDS, can_give_time=True).SerializeToString()


def encode_times(table: TableState, seat: int) -> bytes:
    """A `Seat` with its deadline and, if the game has a clock, the time that it has left."""
    deadline = table.deadline_of(seat)
    due = b"" if deadline is None else millis_field(Seat.DEADLINE_FIELD_NUMBER, deadline)
    if not table.seating.clock:
        return due
    control = table.turns.control if table.turns else time_control(table)
    free, bank = control.free, control.bank  # before the start
    if (occupant := table.seating.seats[seat]) and occupant.timed_out:
        free, bank = 0, 0
    elif table.turns:
        clock = table.turns.clocks[seat]
        if clock.since is not None or (table.seating.pause and seat in table.turns.opened):
            clock = clock.stopped(table.time)
            free = clock.free
        bank = clock.bank
    left = millis_field(Seat.TIME_LEFT_FIELD_NUMBER, free + bank)
    return due + left + millis_field(Seat.BANK_FIELD_NUMBER, bank)


def encode_agreements(table: TableState) -> bytes:
    """A `Game` with the open request and the pause, if there are any."""
    game = Game()
    add_agreements(game, table)
    if request := open_request(table, takeback=True):
        game.takeback.CopyFrom(Takeback(to_version=request.to_version, **_answers(request)))
    return game.SerializeToString()


def add_agreements(shown: Game | GameSummary, table: TableState) -> None:
    if request := open_request(table, takeback=False):
        shown.proposal.CopyFrom(Proposal(kind=request.kind, **_answers(request)))
        if request.pause_millis:
            shown.proposal.duration.FromMilliseconds(request.pause_millis)
    if pause := table.seating.pause:
        shown.pause.end_time.FromMilliseconds(pause.end)
        shown.pause.waiting_for.extend(not_ready(table))


def encode_calls(table: TableState, seat: int) -> bytes:
    """A `Game` that says which calls the seat may make, besides a move."""
    turns, seating = table.turns, table.seating
    seats = len(seating.seats)
    seat_is_out = seats > 2 and len(table.in_play) < seats  # a game for two would be over
    if table.first_round or seats < 2 or seat_is_out or (turns and turns.used.requests):
        calls = _encode_agreement_calls(table, seat)
    elif seating.allow_agreements:
        calls = USUAL_CALLS_WITH_CLOCK if seating.clock else USUAL_CALLS
    else:
        calls = b""
    if not (
        turns and (terms := seating.terms) and (turns.allow_takebacks or terms.allow_autopilot)
    ):
        return calls
    return (
        calls
        + Game(
            can_set_autopilot=terms.allow_autopilot and _passes(require_request_left, table, seat),
            can_request_takeback=turns.allow_takebacks
            and _passes(decision_to_take_back, table, seat),
            can_answer_takeback=_is_asked(table, seat, takeback=True),
        ).SerializeToString()
    )


def _encode_agreement_calls(table: TableState, seat: int) -> bytes:
    can_abort = bool(table.yet_to_move)
    kinds = [
        kind
        for kind in KINDS
        if (can_abort and kind == PROPOSAL_KIND_ABORT)
        or _passes(partial(require_may_propose, kind=kind), table, seat)
    ]
    return Game(
        can_propose=kinds,
        can_answer_proposal=_is_asked(table, seat, takeback=False),
        can_abort=can_abort,
        can_resume=seat in not_ready(table),
        can_give_time=_passes(require_may_give, table, seat),
    ).SerializeToString()


def _answers(request: Request) -> dict[str, Any]:
    """The fields that a `Takeback` and a `Proposal` share."""
    return {
        "seat": request.seat,
        "request_version": request.version,
        "waiting_for": request.unanswered,
        "agreed": request.agreed,
    }


def _is_asked(table: TableState, seat: int, *, takeback: bool) -> bool:
    request = open_request(table, takeback=takeback)
    return request is not None and seat in request.unanswered


def _passes(check: Callable[[TableState, int], object], table: TableState, seat: int) -> bool:
    try:
        check(table, seat)
    except Refusal:
        return False
    return True
