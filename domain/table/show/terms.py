"""Shows what a plain game lacks: its terms, clocks, timeouts and takebacks."""

from collections.abc import Callable

from rapsheet.domain.refusal import Refusal
from rapsheet.domain.rules import encode_offers
from rapsheet.domain.table.lobby.stand_ins import require_autopilot_allowed
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.time.takebacks import decision_to_take_back
from rapsheet.domain.table.time.tracking import time_control
from rapsheet.v1.game_pb2 import (
    Game,
    GameSummary,
    Seat,
    Takeback,
)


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
    shown.waiting_for[:] = table.deciding


def add_turns(game: Game, table: TableState) -> None:
    """Adds what every reader sees alike."""
    add_terms(game, table)
    for seat in game.seats:
        seat.timeouts = table.seating.timeouts.count(seat.seat)
        if table.clock:
            _add_clock(seat, table)
        deadline = table.deadline_of(seat.seat)
        if deadline is not None and (table.clock or table.simultaneous):
            seat.deadline.FromMilliseconds(deadline)
    if table.turns and table.at_command_end and (pending := table.turns.takeback):
        game.takeback.CopyFrom(
            Takeback(
                seat=pending.seat,
                to_version=pending.to_version,
                request_version=pending.request_version,
                waiting_for=pending.unanswered,
                agreed=pending.agreed,
            )
        )


def add_choices(game: Game, table: TableState, seat: int, language: str) -> None:
    """Adds the seat's legal moves, and which other calls it may make."""
    occupant = table.seating.seats[seat]
    if not (table.turns and table.deciding and occupant) or occupant.resigned:
        return
    if seat in table.deciding and not occupant.autopilot:
        game.MergeFromString(encode_offers(table.offers(seat), language))
    game.can_set_autopilot = _passes(require_autopilot_allowed, table, seat)
    game.can_request_takeback = _passes(decision_to_take_back, table, seat)
    game.can_answer_takeback = seat in game.takeback.waiting_for


def _add_clock(shown: Seat, table: TableState) -> None:
    control = table.turns.control if table.turns else time_control(table)
    free, bank = control.free, control.bank
    if table.turns:
        clock = table.turns.clocks[shown.seat]
        left = clock.stopped(table.time)
        free, bank = free if clock.since is None else left.free, left.bank
    shown.time_left.FromMilliseconds(0 if shown.timed_out else free + bank)
    shown.bank.FromMilliseconds(0 if shown.timed_out else bank)


def _passes(check: Callable[[TableState, int], object], table: TableState, seat: int) -> bool:
    try:
        check(table, seat)
    except Refusal:
        return False
    return True
