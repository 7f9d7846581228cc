"""The part of the fold that keeps a game's `Turns`: its clocks, open decisions and requests.

It runs once for each command, since only at a command's end can the rules say who decides next.
"""

from typing import Any

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.table.state import (
    Command,
    LastDecision,
    Seating,
    TableState,
    Turns,
)
from rapsheet.domain.table.time import clock, requests
from rapsheet.domain.table.time.clock import Change, Clocks, SeatClock, Seats, TimeControl
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.game_pb2 import ON_EXPIRY_DEFAULT_MOVES

TIMEOUTS = pb.TurnTimedOut, pb.ClockExpired
# After these events, a move that was chosen earlier is refused as stale.
NEW_DECISION = pb.SeatReplaced, pb.SeatResigned
# These end a request, and no takeback goes back past them.
BARRIERS = (
    *TIMEOUTS,
    pb.SeatResigned,
    pb.PlayerRemoved,
    pb.SeatForfeited,
    pb.SeatReplaced,
    pb.Paused,
    pb.GameFinished,
)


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


def begin_turns(table: TableState) -> Turns:
    """The `Turns` of a game that starts now, or has got this far without any."""
    control, terms, version = time_control(table), table.seating.terms, table.version
    seats = filter(None, table.seating.seats)
    clocks = tuple(SeatClock(control.free, control.bank, bool(each.bot)) for each in seats)
    clocks = clock.after_command(clocks, control, Change(table.time, (), table.deciding))
    opened = dict.fromkeys(table.deciding, version)
    takebacks = bool(terms and terms.allow_takebacks)
    return Turns(control, takebacks, version, table.state, clocks, opened, table.time, version, {})


def turns_after(
    turns: Turns, command: Command, last: Envelope, seating: Seating, state: Any, deciding: Seats
) -> Turns:
    """The `Turns` after a command. The other arguments are as of its `last` event."""
    version, time, events = last.version, last.unix_millis, command.table_events
    old_clocks, reopened = turns.clocks, command.drew  # a draw means that a new round began
    if turns.version + 1 in events:  # the command began with a table event, so no seat chose a move
        change = Change(time, turns.opened, deciding, *_timeout(list(events.values())))
        if change.mover is None:
            rules_acted = version - turns.version > len(events)
            reopened = rules_acted or any(isinstance(x, NEW_DECISION) for x in events.values())
    else:
        change = Change(time, turns.opened, deciding, _mover(turns, seating, last.actor))
        if turns.used.since_move:
            turns = requests.after_move(turns, change.mover)
        if turns.allow_takebacks:
            # Taking back an autopilot's move needs consent, or its player would get free advice.
            turns = _after_move(turns, change, command.drew or command.had_secret or not last.actor)
    for at in events:
        turns = _after_table_event(turns, events[at], at, change)
        change = replace(change, before=turns.opened)

    clocks = clock.after_command(turns.clocks, turns.control, change)
    if seating.pause:
        clocks = clock.while_paused(clocks, time)
    opened, started = {}, turns.started_version
    for seat in deciding:
        is_new = reopened or seat == change.mover
        opened[seat] = version if is_new else turns.opened.get(seat, version)
        if clocks[seat].since != old_clocks[seat].since:
            started = version
    is_active = change.mover is not None or not opened.keys() <= turns.opened.keys()
    return Turns(
        turns.control,
        turns.allow_takebacks,
        version,
        state,
        clocks,
        opened,
        time if is_active else turns.active_at,
        started,
        turns.last_decisions,
        turns.request,
        turns.used,
        turns.paused_at,
    )


def clocks_after_takeback(turns: Turns, seat: int, change: Change) -> Clocks:
    """The clocks after a takeback. Without consent, the seat pays for the time since its move."""
    decision = turns.last_decisions[seat]
    resumes_at = change.time if decision.needs_consent else decision.time
    counts = decision.turn_counts
    return clock.after_takeback(turns.clocks, turns.control, change, seat, resumes_at, counts)


def _mover(turns: Turns, seating: Seating, actor: str) -> int | None:
    """The seat that `actor` moved for. The server moves for the first seat that a bot plays."""
    for seat in turns.opened:
        holder = seating.seats[seat]
        if holder and (holder.player_id == actor if actor else holder.bot or holder.autopilot):
            return seat
    return None


def _timeout(events: list[Message]) -> tuple[int | None, bool]:
    """The seat that these table events make a default move for, and whether they are a timeout."""
    match events:
        case [pb.TurnTimedOut(), pb.SeatResigned(), *_]:
            return None, True
        case [pb.ClockExpired() as expired, *_] if expired.on_expiry != ON_EXPIRY_DEFAULT_MOVES:
            return None, True
        case [pb.TurnTimedOut(seat=seat) | pb.ClockExpired(seat=seat), *_]:
            return seat, True
    return None, False


def _after_move(turns: Turns, change: Change, needs_consent: bool) -> Turns:
    """Notes the decision that the mover may ask to return to."""
    decisions = {s: replace(d, needs_consent=True) for s, d in turns.last_decisions.items()}
    counts = tuple(each.turns for each in turns.clocks)
    if change.mover is not None:
        decision = LastDecision(turns.version, turns.state, change.time, counts, needs_consent)
        decisions[change.mover] = decision
    return replace(turns, last_decisions=decisions)


def _after_table_event(turns: Turns, event: Message, version: int, change: Change) -> Turns:
    turns = requests.after_event(turns, event, version)
    if isinstance(event, BARRIERS):
        turns = replace(turns, last_decisions={}, request=None)
    decisions, used = turns.last_decisions, turns.used
    match event:
        case pb.SeatReplaced():
            clocks = clock.after_replacement(turns.clocks, event.seat, change.time, bool(event.bot))
            return replace(turns, clocks=clocks)
        case pb.TimeGivenBack():
            later = {s: replace(d, time=d.time + event.millis) for s, d in decisions.items()}
            clocks = clock.after_outage(turns.clocks, event.millis)
            return replace(turns, clocks=clocks, last_decisions=later)
        case pb.AutopilotSet() if event.bot and not change.timed_out:
            return replace(turns, used=replace(used, requests=(*used.requests, event.seat)))
        case pb.TimeGiven():
            total = used.given_millis.get(event.to_seat, 0) + event.millis
            given = {**used.given_millis, event.to_seat: total}
            used = replace(used, requests=(*used.requests, event.seat), given_millis=given)
            clocks = clock.after_gift(turns.clocks, event.to_seat, event.millis)
            return replace(turns, clocks=clocks, used=used)
        case pb.TimeRenewed():
            clocks = clock.after_renewal(turns.clocks, event.seat, change.time, event.free_millis)
            return replace(turns, clocks=clocks)
        case pb.Paused():
            return replace(turns, paused_at=change.time)
        case pb.Resumed():
            used = replace(used, paused_millis=used.paused_millis + change.time - turns.paused_at)
            clocks = clock.after_pause(turns.clocks, turns.control, change)
            return replace(turns, clocks=clocks, used=used, active_at=change.time)
        case pb.TakenBack():
            return replace(
                turns,
                clocks=clocks_after_takeback(turns, event.seat, change),
                opened=dict.fromkeys(change.after, version),
                last_decisions={s: d for s, d in decisions.items() if d.version < event.to_version},
                request=None,
            )
    return turns
