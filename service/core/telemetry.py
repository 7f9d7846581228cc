"""The log, the metrics and the spans. None holds a token, a stored value or a refusal's message.

Each feature defines its own metrics, whose labels hold no id and no caller's text.
`runtime/trace_export.py` switches the spans on.
"""

import asyncio
import logging
import os
import platform
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Literal, TextIO, cast

import structlog
from opentelemetry import trace
from opentelemetry.trace import Span, SpanKind, StatusCode
from prometheus_client import REGISTRY, CollectorRegistry, Gauge, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from structlog.typing import EventDict, FilteringBoundLogger, Processor

from rapsheet import __version__
from rapsheet.service.core.sharing import TokenBuckets

log: FilteringBoundLogger = structlog.get_logger()
_callers_lines = TokenBuckets(rate=10, burst=500)
# With several workers, each writes its metrics to this folder, and `/metrics` sums them.
SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
# What follows a key's hash tag, such as `game` or `feed`. The rest may name a player.
KEY_KIND = re.compile(r"}:([a-z]+)")

tracer = trace.get_tracer("rapsheet", __version__)
# The span of the running call, if it is recorded. Asking OpenTelemetry would slow untraced calls.
CALL_SPAN: ContextVar[Span | None] = ContextVar("call_span", default=None)


def may_log(kind: str) -> bool:
    """A rate limit for the lines that any caller can cause, so that none can fill the disk."""
    return log.is_enabled_for(logging.DEBUG) or not _callers_lines.try_take(kind)


class _BestEffortStream:
    """Ignores a failure to write, so that a log on a full disk fails no call and ends no task."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


def configure_logging(level: str) -> None:
    """Logs to standard error: readable lines on a terminal, and JSON lines anywhere else."""
    annotate: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        add_trace_id,
    ]
    # Plain tracebacks only: the richer ones print local variables, and so seeds and tokens.
    render: list[Processor] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[*annotate, *render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(cast(TextIO, _BestEffortStream(sys.stderr))),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler()
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(processors=[strip, *annotate, *render])
    )
    logging.basicConfig(level=logging.WARNING, handlers=[libraries], force=True)
    logging.captureWarnings(True)
    for name in ("opentelemetry.trace.span", "opentelemetry.baggage"):
        logging.getLogger(name).setLevel(logging.ERROR)  # they warn of each bad header of a caller


def gauge(
    name: str,
    meaning: str,
    labels: Sequence[str] = (),
    of_workers: Literal["livemax", "livemin", "livesum", "livemostrecent"] = "livemax",
) -> Gauge:
    """`of_workers` says how the values of several workers become one."""
    return Gauge(name, meaning, labels, multiprocess_mode=of_workers)


BUILD = gauge("rapsheet_build_info", "Always 1.", ["version", "python"])
BUILD.labels(__version__, platform.python_version()).set(1)


def render_metrics() -> bytes:
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def trace_redis(
    reply: asyncio.Future[Any], command: object, key: str, address: tuple[str, int]
) -> None:
    """Adds a span that lasts until the reply, if a call is being traced. Polls are not."""
    if CALL_SPAN.get() is None:
        return
    kind = KEY_KIND.search(key)
    span = tracer.start_span(
        f"{command} {kind[1]}" if kind else str(command),
        kind=SpanKind.CLIENT,
        attributes={
            "db.system.name": "redis",
            "db.operation.name": str(command),
            "server.address": address[0],
            "server.port": address[1],
        },
    )

    def end(_: object) -> None:
        if reply.cancelled():
            mark_failed(span, "cancelled")
        elif isinstance(reply.result(), Exception):
            mark_failed(span, type(reply.result()).__name__)
        span.end()

    reply.add_done_callback(end)


def mark_failed(span: Span, error_type: str) -> None:
    span.set_attribute("error.type", error_type)
    span.set_status(StatusCode.ERROR)


def add_trace_id(_logger: object, _level: str, line: EventDict) -> EventDict:
    """A structlog processor, which leads from a log line to its trace."""
    if (context := trace.get_current_span().get_span_context()).is_valid:
        line["trace_id"] = trace.format_trace_id(context.trace_id)
    return line
