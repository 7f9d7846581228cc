"""The part of the fold that keeps the open takeback or proposal, and counts what seats ask for."""

from google.protobuf.message import Message
from msgspec.structs import replace

from rapsheet.domain.table.state import TAKEBACK, Request, Turns
from rapsheet.v1 import table_pb2 as pb


def after_event(turns: Turns, event: Message, version: int) -> Turns:
    """Folds the events that ask and answer."""
    match event:
        case pb.TakebackRequested():
            request = Request(TAKEBACK, event.seat, version, tuple(event.asked))
            return _after_asking(turns, replace(request, to_version=event.to_version))
        case pb.Proposed():
            request = Request(event.kind, event.seat, version, tuple(event.asked))
            return _after_asking(turns, replace(request, pause_millis=event.pause_millis))
        case pb.TakebackAnswered() | pb.ProposalAnswered() if turns.request and event.accept:
            unanswered = tuple(seat for seat in turns.request.unanswered if seat != event.seat)
            agreed = (*turns.request.agreed, event.seat)
            return replace(
                turns, request=replace(turns.request, unanswered=unanswered, agreed=agreed)
            )
        case pb.TakebackAnswered() | pb.ProposalAnswered():
            return replace(turns, request=None)
        case pb.Paused() if turns.request:  # it was welcome, so it does not count as pestering
            asked = turns.used.since_move - {(turns.request.seat, turns.request.kind)}
            used = replace(turns.used, since_move=asked, refused=turns.used.refused[:-1])
            return replace(turns, used=used)
    return turns


def after_move(turns: Turns, mover: int | None) -> Turns:
    asked = frozenset(each for each in turns.used.since_move if each[0] != mover)
    return replace(turns, request=None, used=replace(turns.used, since_move=asked))


def _after_asking(turns: Turns, request: Request) -> Turns:
    used, seat = turns.used, request.seat
    used = replace(
        used,
        requests=(*used.requests, seat),
        refused=used.refused if request.kind == TAKEBACK else (*used.refused, seat),
        since_move=used.since_move | {(seat, request.kind)},
    )
    return replace(turns, request=request, used=used)
