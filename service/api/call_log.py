"""Records how each call ended, in the log, the metrics and its span."""

import logging
from functools import cache

from opentelemetry.trace import get_current_span
from prometheus_client import Counter, Histogram

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.validation import ID_FORM
from rapsheet.service.core import metrics
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.logging import log, may_log
from rapsheet.service.core.token_buckets import TokenBuckets

# Too frequent for the default log level, unless they are refused.
ROUTINE = ("SubmitMove", "Play", "Get", "List", "Watch", "Describe")
# These refusals come in floods, so only a sample is logged. The metrics count them all.
FLOODS = "RATE_LIMITED", "OVERLOADED"

_flood_lines = TokenBuckets(rate=1, burst=20)


def record(
    method: str, request_id: str, game_id: str, refusal: Refusal | None, seconds: float | None
) -> None:
    """Counts and logs a call. `seconds` is None for a stream, whose duration is no latency."""
    code, level = refusal.code if refusal else "OK", logging.INFO
    _calls(method, code).inc()
    if seconds is not None:
        _latency(method).observe(seconds)
    if (span := get_current_span()).is_recording():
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
    return metrics.CALLS.labels(method, code)


@cache
def _latency(method: str) -> Histogram:
    return metrics.CALL_SECONDS.labels(method)
