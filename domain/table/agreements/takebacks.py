"""Decides requests to take a move back, and the answers to them."""

from typing import Any

from rapsheet.domain.locales import text
from rapsheet.domain.messages import leaves
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.rules import EVERYTHING, Rules, Sight
from rapsheet.domain.table import guards
from rapsheet.domain.table.agreements import consent
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TAKEBACK, LastDecision, Request, TableState, Turns
from rapsheet.domain.table.time.clock import Change, SeatClock
from rapsheet.domain.table.time.tracking import clocks_after_takeback
from rapsheet.v1 import table_pb2 as pb

LEAST_MILLIS_TO_MOVE = 10_000  # after a granted takeback, unless a clock starts with less


def request_takeback(recorder: Recorder, actor: str, _: pb.RequestTakeback) -> None:
    table = recorder.table
    seat = guards.require_playing(table, actor)
    decision = decision_to_take_back(table, seat)
    _require_time_left(table, seat, recorder.time)
    asked = consent.others(table, seat) if _needs_consent(table, seat, decision) else []
    recorder.add([pb.TakebackRequested(seat=seat, to_version=decision.version, asked=asked)])
    if not asked:
        recorder.add([pb.TakenBack(seat=seat, to_version=decision.version)])


def answer_takeback(recorder: Recorder, actor: str, command: pb.AnswerTakeback) -> None:
    """The server sends a yes as `GrantTakeback`. Stored logs have it in this form too."""
    table = recorder.table
    seat, request = _request_to_answer(table, actor, command.request_version)
    if command.accept:
        _require_time_left(table, request.seat, recorder.time)
    _record_answer(recorder, seat, request, command.accept)


def grant_takeback(recorder: Recorder, actor: str, command: pb.GrantTakeback) -> None:
    table, now = recorder.table, recorder.time
    seat, request = _request_to_answer(table, actor, command.request_version)
    guards.require_time_left(table, table.deciding, now)
    if _record_answer(recorder, seat, request, accept=True):
        control, left = _require_allowed(table).control, _clock_after(table, request.seat, now)
        left = left.stopped(now)
        least = min(LEAST_MILLIS_TO_MOVE, control.free + control.bank)
        if (free := max(control.free, least - left.bank)) > left.free:
            recorder.add([pb.TimeRenewed(seat=request.seat, free_millis=free)])


def decision_to_take_back(table: TableState, seat: int) -> LastDecision:
    """The decision that the seat may ask to return to. Refuses if there is none."""
    turns = _require_allowed(table)
    guards.require_not_paused(table)
    if (decision := turns.last_decisions.get(seat)) is None:
        message = text(
            "You have not moved since the last takeback, pause, timeout or change of seats."
        )
        raise NotNow("NOTHING_TO_TAKE_BACK", message)
    consent.require_may_ask(table, seat, TAKEBACK)
    return decision


def _request_to_answer(table: TableState, actor: str, version: int) -> tuple[int, Request]:
    seat = guards.require_playing(table, actor)
    _require_allowed(table)
    return seat, consent.request_to_answer(table, seat, version, takeback=True)


def _record_answer(recorder: Recorder, seat: int, request: Request, accept: bool) -> bool:
    """Returns whether the move has been taken back."""
    recorder.add([pb.TakebackAnswered(seat=seat, accept=accept)])
    if all_agree := accept and request.unanswered == (seat,):
        recorder.add([pb.TakenBack(seat=request.seat, to_version=request.to_version)])
    return all_agree


def _clock_after(table: TableState, asker: int, now: int) -> SeatClock:
    change = Change(now, table.deciding, [asker])
    return clocks_after_takeback(_require_allowed(table), asker, change)[asker]


def _require_allowed(table: TableState) -> Turns:
    if not (table.turns and table.turns.allow_takebacks):
        raise NotNow("NOT_ALLOWED", text("This game was created without allow_takebacks."))
    return table.turns


def _require_time_left(table: TableState, asker: int, now: int) -> None:
    """Refuses a takeback after a clock has run out, or if it would leave the asker no time."""
    guards.require_time_left(table, table.deciding, now)
    timed = _require_allowed(table).control.timed
    if timed and now >= (_clock_after(table, asker, now).deadline or 0):
        message = text("Seat {seat} would have no time left to make that move again.", seat=asker)
        raise NotNow("OUT_OF_TIME", message, seat=asker)


def _needs_consent(table: TableState, seat: int, decision: LastDecision) -> bool:
    """Whether the others must agree, because the seat may have learnt something since.

    That includes an older secret which a public event has uncovered, as a showdown does.
    """
    if decision.needs_consent:
        return True
    return _unseen(table.rules, decision.state, seat) != _unseen(table.rules, table.state, seat)


def _unseen(rules: Rules[Any], state: Any, seat: int) -> set[tuple[str, Any]]:
    """The parts of the whole view that are kept from the seat."""
    whole, own = rules.view(state, EVERYTHING), rules.view(state, Sight(seat))
    return set(leaves("", whole)) - set(leaves("", own))
