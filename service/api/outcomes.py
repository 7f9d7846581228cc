"""How a call ended: for its caller, the log and the metrics."""

import logging
from functools import cache

from google.rpc import code_pb2, error_details_pb2
from prometheus_client import Counter, Histogram

from rapsheet.domain.refusal import Refusal
from rapsheet.service import metrics
from rapsheet.service.api.call import ID_FORM
from rapsheet.service.logs import log
from rapsheet.service.store.database import StoreUnavailable
from rapsheet.v1 import game_service_pb2 as pb

ERROR_DOMAIN = "rapsheet"
# Too frequent for the default log level, unless they are refused.
ROUTINE = ("SubmitMove", "Play", "Get", "List", "Watch", "Describe")


class Internal(Refusal):
    code = "INTERNAL"


def as_refusal(error: Exception, request_id: str) -> Refusal:
    """The text of an unexpected error could hold a secret, so only the log gets it."""
    if isinstance(error, Refusal):
        return error
    log.error("A call failed.", request_id=request_id, exc_info=error)
    return Internal("INTERNAL", f"The server failed; tell its operator about request {request_id}.")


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


def record(
    method: str, request_id: str, game_id: str, refusal: Refusal | None, seconds: float | None
) -> None:
    """`seconds` is None for a stream, whose length says nothing of the server's speed."""
    code, level = refusal.code if refusal else "OK", logging.INFO
    _calls(method, code).inc()
    if seconds is not None:
        _latency(method).observe(seconds)
    if refusal is None and method.startswith(ROUTINE):
        level = logging.DEBUG
        if not log.is_enabled_for(level):
            return
    # A refusal's message stays out: it may tell of the caller's hand.
    details = {"reason": refusal.reason} if refusal else {}
    if isinstance(refusal, StoreUnavailable):
        details["cause"] = str(refusal.cause)[:200]
    game = _ours(game_id)
    log.log(level, "call", method=method, code=code, request_id=request_id, game_id=game, **details)


def _ours(game_id: str) -> str | None:
    return game_id if ID_FORM.fullmatch(game_id) else None


@cache
def _calls(method: str, code: str) -> Counter:
    return metrics.CALLS.labels(method, code)


@cache
def _latency(method: str) -> Histogram:
    return metrics.CALL_SECONDS.labels(method)
