"""Turns errors into refusals, and refusals into their wire forms."""

from google.rpc import code_pb2, error_details_pb2

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.logging import log
from rapsheet.service.locales import text
from rapsheet.v1 import game_service_pb2 as pb

ERROR_DOMAIN = "rapsheet"


class Internal(Refusal):
    code = "INTERNAL"


def as_refusal(error: Exception, request_id: str) -> Refusal:
    """Logs an unexpected error and hides its text from the caller, since it may hold a secret."""
    if isinstance(error, Refusal):
        return error
    log.error("A call failed.", request_id=request_id, exc_info=error)
    return Internal(
        "INTERNAL",
        text(
            "The server failed; tell its operator about request {request_id}.",
            request_id=request_id,
        ),
    )


def status_code(refusal: Refusal) -> int:
    return int(code_pb2.Code.Value(refusal.code))


def error_info(refusal: Refusal) -> error_details_pb2.ErrorInfo:
    return error_details_pb2.ErrorInfo(
        reason=refusal.reason, domain=ERROR_DOMAIN, metadata=refusal.metadata
    )


def refusal_message(refusal: Refusal) -> pb.Refusal:
    return pb.Refusal(
        code=status_code(refusal),
        reason=refusal.reason,
        message=refusal.message,
        metadata=refusal.metadata,
    )
