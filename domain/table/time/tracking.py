"""Folds a whole command into a game's `Turns`: its clocks, open decisions and takebacks."""

from collections.abc import Mapping

from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.table.state import LastDecision, PendingTakeback, Step, TableState, Turns
from rapsheet.domain.table.time import clock
from rapsheet.domain.table.time.clock import Change, Clocks, TimeControl
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_RUNNING

TIMEOUTS = pb.TurnTimedOut, pb.ClockExpired
# After these, a move that was chosen earlier no longer holds.
NEW_DECISION = pb.TakenBack, pb.SeatReplaced, pb.SeatResigned
# No takeback goes back past these.
BARRIERS = (*TIMEOUTS, pb.SeatResigned, pb.PlayerRemoved, pb.SeatReplaced)


def needs_turns(terms: pb.TermsSet | None) -> bool:
    return terms is not None and (
        terms.HasField("clock")
        or terms.allow_autopilot
        or terms.allow_takebacks
        or terms.simultaneous
    )


def time_control(table: TableState) -> TimeControl:
    if (terms := table.clock) is None:
        return TimeControl(table.config.created.move_timeout_millis, per_decision=True)
    durations = terms.per_turn, terms.bank, terms.increment
    free, bank, increment = (each.ToMilliseconds() for each in durations)
    return TimeControl(free, bank, increment)


def begin_turns(table: TableState, seat_count: int) -> Turns:
    """The `Turns` of a game that starts now, or has got this far without any."""
    control = time_control(table)
    started = Change(table.time, (), table.deciding)
    clocks = clock.after_command(clock.new_clocks(control, seat_count), control, started, ())
    opened = dict.fromkeys(table.deciding, table.version)
    return Turns(control, clocks, opened, table.time, table.version, {})


def deciding_seats(table: TableState) -> list[int]:
    """Asks the rules who must decide. Only call it when `proceed` has nothing left to do."""
    if table.seating.status != GAME_STATUS_RUNNING:
        return []
    if table.simultaneous:
        return sorted(table.rules.deciding_seats(table.state))
    return [table.rules.waiting_for(table.state)]


def end_tracked_command(table: TableState, turns: Turns, head_hash: bytes) -> TableState:
    """The table after the last event of the command whose events are in `table.steps`."""
    deciding, steps = deciding_seats(table), table.steps
    timed_out = isinstance(steps[0].payload, TIMEOUTS)
    change = Change(table.time, turns.opened, deciding, _mover(steps), timed_out)
    after = _after_clocks(turns, table, change)._replace(
        opened=_opened(turns.opened, table, change)
    )
    if table.seating.terms and table.seating.terms.allow_takebacks:
        after = _after_takebacks(after, turns, table, change.mover)
    first = steps[0]
    if isinstance(first.payload, pb.TakebackRequested) or (
        isinstance(first.payload, pb.AutopilotSet) and first.payload.bot
    ):
        after = after._replace(requests=(*turns.requests, first.payload.seat))
    waiting_for = deciding[0] if deciding else None
    return table._replace(
        head_hash=head_hash, at_command_end=True, waiting_for=waiting_for, turns=after, steps=()
    )


def clocks_after_takeback(turns: Turns, seat: int, change: Change) -> Clocks:
    """A move that needed nobody's consent to undo has bought its seat no time to think."""
    decision = turns.last_decisions[seat]
    resumes_at = change.time if decision.needs_consent else decision.time
    counts = decision.turn_counts
    return clock.after_takeback(turns.clocks, turns.control, change, seat, resumes_at, counts)


def _mover(steps: tuple[Step, ...]) -> int | None:
    """The seat that moved in this command, or for which a bot or the server did."""
    before, envelope, first = steps[0]
    if type(first) not in TABLE_EVENT_TYPES:
        return before.seat_of(envelope.actor) if envelope.actor else before.bot_seat
    if isinstance(first, TIMEOUTS) and len(steps) > 1:
        last = steps[-1].before.seating.seats[first.seat]
        second = type(steps[1].payload)
        default_move = second is pb.DefaultMoveDrawn or second not in TABLE_EVENT_TYPES
        return first.seat if default_move and last and not last.resigned else None
    return None


def _after_clocks(turns: Turns, table: TableState, change: Change) -> Turns:
    active_at = turns.active_at
    match last := table.steps[-1].payload:
        case pb.TimeGivenBack():
            clocks = clock.after_outage(turns.clocks, last.millis)
        case pb.TakenBack():
            clocks = clocks_after_takeback(turns, last.seat, change)
        case pb.SeatReplaced():
            former = table.steps[-1].before.seating.seats[last.seat]
            was_bot, is_bot = bool(former and former.bot), bool(last.bot)
            clocks = clock.after_replacement(turns.clocks, last.seat, table.time, was_bot, is_bot)
        case _:
            bots = [seat for seat, each in enumerate(table.seating.seats) if each and each.bot]
            clocks = clock.after_command(turns.clocks, turns.control, change, bots)
            if change.mover is not None or any(seat not in change.before for seat in change.after):
                active_at = table.time
    pairs = zip(turns.clocks, clocks, strict=True)
    started = any(new.since not in (None, old.since) for old, new in pairs)
    version = table.version if started else turns.started_version
    return turns._replace(clocks=clocks, active_at=active_at, started_version=version)


def _opened(before: Mapping[int, int], table: TableState, change: Change) -> dict[int, int]:
    """A decision stays open across table events, and across the moves of other seats."""
    steps = table.steps
    if change.mover is None:
        reopened = any(
            type(step.payload) not in TABLE_EVENT_TYPES or isinstance(step.payload, NEW_DECISION)
            for step in steps
        )
    else:
        reopened = _drew(table)  # which happens only once a round is over
    kept = {} if reopened else {seat: at for seat, at in before.items() if seat != change.mover}
    return {seat: kept.get(seat, table.version) for seat in change.after}


def _after_takebacks(turns: Turns, before: Turns, table: TableState, mover: int | None) -> Turns:
    decisions, pending = dict(turns.last_decisions), turns.takeback
    for _, envelope, event in table.steps:
        if isinstance(event, (*BARRIERS, pb.GameFinished)):
            return turns._replace(last_decisions={}, takeback=None)
        match event:
            case pb.TakebackRequested():
                decisions[event.seat] = decisions[event.seat]._replace(asked=True)
                asked = tuple(event.asked)
                pending = PendingTakeback(event.seat, event.to_version, envelope.version, asked)
            case pb.TakebackAnswered() if pending and event.accept:
                unanswered = tuple(seat for seat in pending.unanswered if seat != event.seat)
                agreed = (*pending.agreed, event.seat)
                pending = pending._replace(unanswered=unanswered, agreed=agreed)
            case pb.TakebackAnswered():
                pending = None
            case pb.TimeGivenBack():
                decisions = {
                    s: d._replace(time=d.time + event.millis) for s, d in decisions.items()
                }
            case pb.TakenBack():
                decisions = {s: d for s, d in decisions.items() if d.version < event.to_version}
                pending = None
    if mover is not None:
        decisions = {seat: each._replace(needs_consent=True) for seat, each in decisions.items()}
        start, counts = table.steps[0].before, tuple(each.turns for each in before.clocks)
        secret = any(step.envelope.audiences for step in table.steps)
        # An autopilot's move would be advice, if it could be taken back unasked.
        learnt = secret or _drew(table) or not table.steps[0].envelope.actor
        decisions[mover] = LastDecision(start.version, start.state, table.time, counts, learnt)
        pending = None
    return turns._replace(last_decisions=decisions, takeback=pending)


def _drew(table: TableState) -> bool:
    """Whether the rules drew."""
    return any(
        envelope.HasField("draw") or envelope.hidden_draws
        for _, envelope, event in table.steps
        if not isinstance(event, pb.DefaultMoveDrawn)
    )
