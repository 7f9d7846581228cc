"""OpenTelemetry spans for calls and their Redis commands. `trace_export.py` switches them on.

Like the log, a span holds no token, no stored value and no refusal's message.
"""

import asyncio
import re
from typing import Any

from opentelemetry import trace
from opentelemetry.trace import Span, SpanKind, StatusCode
from structlog.typing import EventDict

from rapsheet import __version__

# What follows a key's hash tag, such as `game` or `feed`. The rest may name a player.
KEY_KIND = re.compile(r"}:([a-z]+)")

tracer = trace.get_tracer("rapsheet", __version__)


def trace_redis(
    reply: asyncio.Future[Any], command: object, key: str, address: tuple[str, int]
) -> None:
    """Adds a span that lasts until the reply, if a call is being traced. Polls are not."""
    if not trace.get_current_span().is_recording():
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
