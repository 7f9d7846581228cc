"""Shows what a plain game lacks: its terms, clocks, timeouts and takebacks."""

from collections.abc import Callable

from rapsheet.domain.refusal import Refusal
from rapsheet.domain.table.stand_ins import require_autopilot_allowed
from rapsheet.domain.table.state import TableState
from rapsheet.domain.table.takebacks import decision_to_take_back
from rapsheet.domain.table.tracking import time_control
from rapsheet.v1.game_pb2 import (
    ON_EXPIRY_BOT,
    ON_EXPIRY_DEFAULT_MOVES,
    Clock,
    Game,
    GameSummary,
    Seat,
    Takeback,
)
from rapsheet.v1.table_pb2 import TermsSet

UNITS = ("d", 86_400_000), ("h", 3_600_000), ("min", 60_000)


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


def add_choices(game: Game, table: TableState, seat: int) -> None:
    """Adds the seat's legal moves, and which other calls it may make."""
    occupant = table.seating.seats[seat]
    if not (table.turns and table.deciding and occupant) or occupant.resigned:
        return
    if seat in table.deciding and not occupant.autopilot:
        game.MergeFromString(b"".join([offer.encoded for offer in table.offers(seat)]))
    game.can_set_autopilot = _passes(require_autopilot_allowed, table, seat)
    game.can_request_takeback = _passes(decision_to_take_back, table, seat)
    game.can_answer_takeback = seat in game.takeback.waiting_for


def describe_terms(terms: TermsSet) -> str:
    clauses = [
        (terms.rematch_of, "a rematch"),
        (terms.quick_match, "a quick match"),
        (terms.rated, "rated"),
        (terms.simultaneous, "seats may decide at the same time"),
        (terms.HasField("clock"), _describe_clock(terms.clock)),
        (terms.allow_autopilot, "autopilots are allowed"),
        (terms.allow_takebacks, "takebacks are allowed"),
    ]
    return f"The terms: {'; '.join(clause for applies, clause in clauses if applies)}."


def spell_millis(millis: int) -> str:
    """In the largest unit that gives a whole number, such as "5 min", or else in seconds."""
    for unit, size in UNITS:
        if millis and not millis % size:
            return f"{millis // size} {unit}"
    return f"{millis / 1000:.3f}".rstrip("0").rstrip(".") + " s"


def _describe_clock(clock: Clock) -> str:
    parts = [
        (clock.per_turn, "{} free a turn"),
        (clock.bank, "a bank of {}"),
        (clock.increment, "an increment of {}"),
    ]
    times = [(duration.ToMilliseconds(), text) for duration, text in parts]
    expiry = {ON_EXPIRY_BOT: f"a {clock.bot} bot", ON_EXPIRY_DEFAULT_MOVES: "default moves"}
    spelt = ", ".join(text.format(spell_millis(millis)) for millis, text in times if millis)
    return f"{spelt}, then {expiry.get(clock.on_expiry, 'a forfeit')}"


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
