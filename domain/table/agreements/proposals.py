"""Decides proposals to draw, abort or pause, and the answers to them."""

from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Exhausted, Invalid, NotNow
from rapsheet.domain.table import guards, results
from rapsheet.domain.table.agreements import consent
from rapsheet.domain.table.agreements.pauses import length_of_pause
from rapsheet.domain.table.flow import finish
from rapsheet.domain.table.recorder import Recorder
from rapsheet.domain.table.state import TableState
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import (
    PROPOSAL_KIND_ABORT,
    PROPOSAL_KIND_DRAW,
    PROPOSAL_KIND_PAUSE,
    Result,
)

KINDS = PROPOSAL_KIND_DRAW, PROPOSAL_KIND_ABORT, PROPOSAL_KIND_PAUSE
MAX_REFUSED = 10  # the most proposals of one seat that come to nothing


def propose(recorder: Recorder, actor: str, command: pb.Propose) -> None:
    table, kind = recorder.table, command.kind
    if kind not in KINDS:
        message = "Set kind to PROPOSAL_KIND_DRAW, PROPOSAL_KIND_ABORT or PROPOSAL_KIND_PAUSE."
        raise Invalid("MISSING_FIELD", message, field="kind")
    if command.pause_millis and kind != PROPOSAL_KIND_PAUSE:
        raise Invalid("MALFORMED", "Only a pause has a duration; leave it out.", field="duration")
    seat = guards.require_playing(table, actor)
    guards.require_time_left(table, table.deciding, recorder.time)
    if kind == PROPOSAL_KIND_ABORT and table.yet_to_move:
        recorder.add([pb.Proposed(seat=seat, kind=kind)])
        description = results.ABORTED_BY.format(seat=seat)
        finish(recorder, Result(reason="aborted", description=description, aborted_by=seat))
    elif _is_offered(table, seat, kind):
        answer_proposal(recorder, actor, pb.AnswerProposal(accept=True))
    else:
        _ask(recorder, seat, command)


def answer_proposal(recorder: Recorder, actor: str, command: pb.AnswerProposal) -> None:
    table = recorder.table
    seat = guards.require_playing(table, actor)
    request = consent.request_to_answer(table, seat, command.request_version, takeback=False)
    if command.accept:
        guards.require_time_left(table, table.deciding, recorder.time)
    recorder.add([pb.ProposalAnswered(seat=seat, accept=command.accept)])
    if command.accept and request.unanswered == (seat,):
        _carry_out(recorder, request.kind, request.pause_millis)


def require_may_propose(table: TableState, seat: int, kind: int) -> None:
    """For a proposal that needs consent."""
    guards.require_agreements(table)
    if kind == PROPOSAL_KIND_PAUSE:
        guards.require_not_paused(table)
        length_of_pause(table, 0)
    elif len(table.in_play) < 2:
        raise NotNow("NOT_ALLOWED", text("You have no rival to agree with; play on, or resign."))
    elif kind == PROPOSAL_KIND_ABORT and len(table.in_play) < len(table.seating.seats):
        raise NotNow("NOT_ALLOWED", text("A seat has lost already, so offer a draw instead."))
    consent.require_may_ask(table, seat, kind)
    if table.turns and table.turns.used.refused.count(seat) >= MAX_REFUSED:
        message = text("{most} of your proposals came to nothing; play on.", most=MAX_REFUSED)
        raise Exhausted("TOO_MANY_REQUESTS", message)


def _is_offered(table: TableState, seat: int, kind: int) -> bool:
    """Whether the same proposal awaits the seat's answer. Two pauses may differ in length."""
    request = consent.open_request(table, takeback=False)
    if request is None or kind == PROPOSAL_KIND_PAUSE:
        return False
    return request.kind == kind and seat in request.unanswered


def _ask(recorder: Recorder, seat: int, command: pb.Propose) -> None:
    table, kind = recorder.table, command.kind
    require_may_propose(table, seat, kind)
    is_pause, asked = kind == PROPOSAL_KIND_PAUSE, consent.others(table, seat)
    millis = length_of_pause(table, command.pause_millis) if is_pause else 0
    recorder.add([pb.Proposed(seat=seat, kind=kind, asked=asked, pause_millis=millis)])
    bots = [each for each in table.in_play if each not in table.seating.people]
    if bots and not is_pause:  # or nobody would ever lose to a bot
        recorder.add([pb.ProposalAnswered(seat=bots[0], accept=False)])
    elif not asked:
        _carry_out(recorder, kind, millis)


def _carry_out(recorder: Recorder, kind: int, pause_millis: int) -> None:
    if kind == PROPOSAL_KIND_PAUSE:
        recorder.add([pb.Paused(end_unix_millis=recorder.time + pause_millis)])
    elif kind == PROPOSAL_KIND_DRAW:
        finish(recorder, Result(reason="agreed_draw", description=results.AGREED_DRAW))
    else:
        finish(recorder, Result(reason="aborted", description=results.AGREED_ABORT))
