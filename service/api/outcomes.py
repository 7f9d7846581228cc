"""How a call ends: turns errors into refusals and their wire forms, and records each outcome."""

import logging
from functools import cache

from google.rpc import code_pb2, error_details_pb2
from prometheus_client import Counter, Histogram

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.validation import ID_FORM
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.sharing import TokenBuckets
from rapsheet.service.core.telemetry import CALL_SPAN, LATENCY_BUCKETS, log, may_log
from rapsheet.service.locales import text
from rapsheet.v1 import game_service_pb2 as pb

ERROR_DOMAIN = "rapsheet"
# Too frequent for the default log level, unless they are refused.
ROUTINE = ("SubmitMove", "Play", "Get", "List", "Watch", "Describe")
# These refusals come in floods, so only a sample is logged. The metrics count them all.
FLOODS = "RATE_LIMITED", "OVERLOADED"

_flood_lines = TokenBuckets(rate=1, burst=20)

CALLS = Counter("rapsheet_calls", "Calls, and moves on Play, by outcome.", ["method", "code"])
CALL_SECONDS = Histogram(
    "rapsheet_call_seconds",
    "A histogram of the time to answer.",
    ["method"],
    buckets=LATENCY_BUCKETS,
)


class Internal(Refusal):
    code = "INTERNAL"


def as_refusal(error: BaseException, request_id: str) -> Refusal:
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


def record(
    method: str, request_id: str, game_id: str, refusal: Refusal | None, seconds: float | None
) -> None:
    """Counts and logs a call. `seconds` is None for a stream, whose duration is no latency."""
    code, level = refusal.code if refusal else "OK", logging.INFO
    _calls(method, code).inc()
    if seconds is not None:
        _latency(method).observe(seconds)
    if span := CALL_SPAN.get():
        span.set_attribute("rapsheet.request_id", request_id)
        if ID_FORM.fullmatch(game_id):
            span.set_attribute("rapsheet.game_id", game_id)
    if refusal is None and method.startswith(ROUTINE):
        level = logging.DEBUG
        if not log.is_enabled_for(level):
            return
    if refusal and refusal.reason in FLOODS and _flood_lines.try_take(refusal.reason):
        return
    if not may_log(f"{method} {refusal and refusal.reason}"):
        return
    # A refusal's message is not logged, since it may reveal the caller's cards.
    details = {"reason": refusal.reason} if refusal else {}
    if isinstance(refusal, StoreUnavailable):
        details["cause"] = str(refusal.cause)[:200]
    game = game_id if ID_FORM.fullmatch(game_id) else None  # a caller's own text is not logged
    log.log(level, "call", method=method, code=code, request_id=request_id, game_id=game, **details)


@cache
def _calls(method: str, code: str) -> Counter:
    return CALLS.labels(method, code)


@cache
def _latency(method: str) -> Histogram:
    return CALL_SECONDS.labels(method)
