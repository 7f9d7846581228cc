"""Builds the requests for takebacks, proposals and gifts of time, for a client or a table."""

from datetime import timedelta
from typing import TypeAlias

from rapsheet.client.clock import as_duration
from rapsheet.client.locales import text
from rapsheet.client.model import Game
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Invalid, NotNow, quote
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import ProposalKind

Kind: TypeAlias = str | ProposalKind.ValueType
KINDS = "draw", "abort", "pause"


def takeback_answer(game: Game, accept: bool) -> pb.AnswerTakebackRequest:
    """An answer that applies only to the takeback request which `game` shows."""
    if not game.takeback:
        raise NotNow("NO_TAKEBACK", text("No takeback awaits an answer."))
    return pb.AnswerTakebackRequest(accept=accept, request_version=game.takeback.request_version)


def proposal(kind: Kind, duration: float | timedelta | None) -> pb.ProposeRequest:
    if isinstance(kind, str):
        if not (known := match_name(kind.strip().lower().removeprefix("proposal_kind_"), KINDS)):
            message = f"kind is one of {', '.join(KINDS)}, not {quote(kind)}."
            raise Invalid("MALFORMED", message, field="kind")
        kind = ProposalKind.Value(f"PROPOSAL_KIND_{known.upper()}")
    return pb.ProposeRequest(kind=kind, duration=as_duration(duration))


def proposal_answer(game: Game, accept: bool) -> pb.AnswerProposalRequest:
    """An answer that applies only to the proposal which `game` shows."""
    if not game.proposal:
        raise NotNow("NO_PROPOSAL", text("No proposal awaits an answer."))
    return pb.AnswerProposalRequest(accept=accept, request_version=game.proposal.request_version)


def gift(seat: int, amount: float | timedelta) -> pb.GiveTimeRequest:
    return pb.GiveTimeRequest(seat=seat, amount=as_duration(amount))
