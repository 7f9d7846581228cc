"""Adds a game's terms, clocks, timeouts and takebacks to its API message."""

from collections.abc import Callable

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.refusal import Refusal
from rapsheet.domain.table.guards import require_request_left
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.time.takebacks import decision_to_take_back
from rapsheet.domain.table.time.tracking import time_control
from rapsheet.v1.game_pb2 import Game, GameSummary


def set_millis(field: Duration | Timestamp, millis: int) -> None:
    """As `FromMilliseconds`, but quicker."""
    field.seconds, field.nanos = millis // 1000, millis % 1000 * 1_000_000


def add_terms(shown: Game | GameSummary, table: TableState) -> None:
    shown.casual = table.seating.casual
    if terms := table.seating.terms:
        shown.allow_autopilot = terms.allow_autopilot
        shown.allow_takebacks = terms.allow_takebacks
        shown.simultaneous = terms.simultaneous
        shown.rematch_of = terms.rematch_of
        shown.rated = terms.rated
    if table.clock:
        shown.clock.CopyFrom(table.clock)


def add_turns(game: Game, table: TableState) -> None:
    """Adds the clocks, timeouts and takeback request, which are the same for every reader."""
    add_terms(game, table)
    turns, seats = table.turns, game.seats
    if table.clock:
        _add_clocks(game, table)
    if table.clock or table.simultaneous:
        for seat in table.deciding:
            if (deadline := table.deadline_of(seat)) is not None:
                set_millis(seats[seat].deadline, deadline)
    for seat in table.seating.timeouts:
        seats[seat].timeouts += 1
    if turns and table.at_command_end and (pending := turns.takeback):
        game.takeback.seat = pending.seat
        game.takeback.to_version = pending.to_version
        game.takeback.request_version = pending.request_version
        game.takeback.waiting_for[:] = pending.unanswered
        game.takeback.agreed[:] = pending.agreed


def add_calls(game: Game, table: TableState, seat: int) -> None:
    """Adds which calls the seat may make, besides a move."""
    if game.allow_autopilot:
        game.can_set_autopilot = _passes(require_request_left, table, seat)
    if game.allow_takebacks:
        game.can_request_takeback = _passes(decision_to_take_back, table, seat)
        game.can_answer_takeback = seat in game.takeback.waiting_for


def _add_clocks(game: Game, table: TableState) -> None:
    control = table.turns.control if table.turns else time_control(table)
    for shown in game.seats:
        free, bank = control.free, control.bank  # before the start
        if shown.timed_out:
            free, bank = 0, 0
        elif table.turns:
            clock = table.turns.clocks[shown.seat]
            left = clock.stopped(table.time)
            free, bank = free if clock.since is None else left.free, left.bank
        set_millis(shown.time_left, free + bank)
        set_millis(shown.bank, bank)


def _passes(check: Callable[[TableState, int], object], table: TableState, seat: int) -> bool:
    try:
        check(table, seat)
    except Refusal:
        return False
    return True
