"""Encodes the fields of a `Game` that follow from its clocks and takebacks."""

from collections.abc import Callable

from rapsheet.domain.refusal import Refusal
from rapsheet.domain.table.guards import require_request_left
from rapsheet.domain.table.state import PendingTakeback, TableState
from rapsheet.domain.table.time.takebacks import decision_to_take_back
from rapsheet.domain.table.time.tracking import time_control
from rapsheet.domain.wire import millis_field
from rapsheet.v1.game_pb2 import Game, Seat, Takeback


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
        if clock.since is not None:
            clock = clock.stopped(table.time)
            free = clock.free
        bank = clock.bank
    left = millis_field(Seat.TIME_LEFT_FIELD_NUMBER, free + bank)
    return due + left + millis_field(Seat.BANK_FIELD_NUMBER, bank)


def encode_takeback(pending: PendingTakeback) -> bytes:
    takeback = Takeback(
        seat=pending.seat,
        to_version=pending.to_version,
        request_version=pending.request_version,
        waiting_for=pending.unanswered,
        agreed=pending.agreed,
    )
    return Game(takeback=takeback).SerializeToString()


def encode_calls(table: TableState, seat: int) -> bytes:
    """A `Game` that says which calls the seat may make, besides a move."""
    turns, terms = table.turns, table.seating.terms
    if not (turns and terms and (turns.allow_takebacks or terms.allow_autopilot)):
        return b""
    return Game(
        can_set_autopilot=terms.allow_autopilot and _passes(require_request_left, table, seat),
        can_request_takeback=turns.allow_takebacks and _passes(decision_to_take_back, table, seat),
        can_answer_takeback=bool(turns.takeback and seat in turns.takeback.unanswered),
    ).SerializeToString()


def _passes(check: Callable[[TableState, int], object], table: TableState, seat: int) -> bool:
    try:
        check(table, seat)
    except Refusal:
        return False
    return True
