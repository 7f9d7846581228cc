"""Decides requests to take a move back, and the answers to them."""

from typing import Any

from rapsheet.domain.locales import text
from rapsheet.domain.messages import leaves
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.rules import EVERYTHING, Rules, Sight
from rapsheet.domain.table import guards
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import LastDecision, TableState, Turns
from rapsheet.domain.table.time.clock import Change
from rapsheet.domain.table.time.tracking import clocks_after_takeback
from rapsheet.v1 import table_pb2 as pb


def request_takeback(recorder: Recorder, actor: str, _: pb.RequestTakeback) -> None:
    table = recorder.table
    seat = guards.require_playing(table, actor)
    decision = decision_to_take_back(table, seat)
    _require_time_left(table, seat, recorder.time)
    asked = _other_players(table, seat) if _needs_consent(table, seat, decision) else []
    recorder.add([pb.TakebackRequested(seat=seat, to_version=decision.version, asked=asked)])
    if not asked:
        recorder.add([pb.TakenBack(seat=seat, to_version=decision.version)])


def answer_takeback(recorder: Recorder, actor: str, command: pb.AnswerTakeback) -> None:
    table = recorder.table
    seat = guards.require_playing(table, actor)
    pending = _require_allowed(table).takeback
    if pending is None or command.request_version not in (0, pending.request_version):
        raise NotNow(
            "NO_TAKEBACK", text("No such takeback awaits an answer; any move cancels one.")
        )
    if seat not in pending.unanswered:
        raise NotNow("NOT_ASKED", text("This takeback does not wait for your answer."))
    if command.accept:
        _require_time_left(table, pending.seat, recorder.time)
    recorder.add([pb.TakebackAnswered(seat=seat, accept=command.accept)])
    if command.accept and pending.unanswered == (seat,):
        recorder.add([pb.TakenBack(seat=pending.seat, to_version=pending.to_version)])


def decision_to_take_back(table: TableState, seat: int) -> LastDecision:
    """The decision that the seat may ask to return to. Refuses if there is none."""
    turns = _require_allowed(table)
    if (decision := turns.last_decisions.get(seat)) is None:
        message = text("You have not moved since the last takeback, timeout or change of seats.")
        raise NotNow("NOTHING_TO_TAKE_BACK", message)
    if decision.asked:
        raise NotNow("ALREADY_ASKED", text("You have asked to take that move back already."))
    if turns.takeback:
        message = text(
            "Seat {seat} has asked for a takeback; that is answered first.",
            seat=turns.takeback.seat,
        )
        raise NotNow("TAKEBACK_PENDING", message)
    guards.require_request_left(table, seat)
    return decision


def _require_allowed(table: TableState) -> Turns:
    if not (table.turns and table.turns.allow_takebacks):
        raise NotNow("NOT_ALLOWED", text("This game was created without allow_takebacks."))
    return table.turns


def _require_time_left(table: TableState, asker: int, now: int) -> None:
    """Refuses a takeback after a clock has run out, or if it would leave the asker no time."""
    guards.require_time_left(table, table.deciding, now)
    turns = _require_allowed(table)
    clock = clocks_after_takeback(turns, asker, Change(now, table.deciding, [asker]))[asker]
    if turns.control.timed and now >= (clock.deadline or 0):
        message = text("Seat {seat} would have no time left to make that move again.", seat=asker)
        raise NotNow("OUT_OF_TIME", message, seat=asker)


def _other_players(table: TableState, asker: int) -> list[int]:
    """The seats that must agree: every other player, even on autopilot. Bots are not asked."""
    seats = enumerate(table.seating.seats)
    return [n for n, each in seats if n != asker and each and each.player_id and not each.resigned]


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
