"""The gateway of a server that exports traces. Others use the plain one, and pay nothing."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager

from google.protobuf.message import Message
from opentelemetry.trace import Span, SpanKind, use_span

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.endpoints import Endpoint
from rapsheet.service.api.gateway import Body, Gateway, RequestMetadata
from rapsheet.service.core.telemetry import CALL_SPAN, mark_failed, tracer

# The refusals that are the server's fault, and so errors in a trace. The rest are the caller's.
SERVER_FAULTS = "INTERNAL", "UNAVAILABLE"
LONGEST_HEADER = 1024  # W3C asks for 512 characters of `tracestate` to be passed on


class TracedGateway(Gateway):
    """Runs each call in a span, whose parent is the caller's `traceparent`."""

    async def answer(
        self, endpoint: Endpoint, data: bytes | Message, metadata: RequestMetadata
    ) -> Message:
        with _call_span(endpoint, metadata) as span, _current(span):
            return await super().answer(endpoint, data, metadata)

    async def stream(
        self, endpoint: Endpoint, data: Body, metadata: RequestMetadata
    ) -> AsyncGenerator[bytes, None]:
        """The span is never current across a `yield`, since another task may close the stream."""
        responses = super().stream(endpoint, data, metadata)
        with _call_span(endpoint, metadata) as span:
            try:
                while True:
                    with _current(span):
                        response = await anext(responses, None)
                    if response is None:
                        return
                    yield response
            finally:
                with _current(span):
                    await responses.aclose()


@contextmanager
def _call_span(endpoint: Endpoint, metadata: RequestMetadata) -> Iterator[Span]:
    from opentelemetry import propagate  # a bad OTEL_PROPAGATORS makes this import raise

    method = f"{endpoint.service}/{endpoint.name}"
    attributes = {"rpc.system.name": metadata.protocol, "rpc.method": method}
    parent = propagate.extract(_shortened(metadata.headers))
    span, code = tracer.start_span(method, parent, SpanKind.SERVER, attributes), "OK"
    try:
        yield span
    except Refusal as refusal:
        code = refusal.code
        span.set_attribute("rapsheet.reason", refusal.reason)
        if code in SERVER_FAULTS:
            mark_failed(span, code)
        raise
    except (asyncio.CancelledError, GeneratorExit):
        code = "CANCELLED"
        raise
    finally:
        span.set_attribute("rpc.status_code", code)
        span.end()


def _shortened(headers: Mapping[str, str]) -> dict[str, str]:
    """Cuts each long header at a comma, since the propagators take quadratic time to parse it."""
    return {
        name: value if len(value) <= LONGEST_HEADER else value[:LONGEST_HEADER].rpartition(",")[0]
        for name, value in headers.items()
        if isinstance(value, str)
    }


@contextmanager
def _current(span: Span) -> Iterator[None]:
    """Makes the span current, but records no exception: a refusal's message may reveal cards."""
    token = CALL_SPAN.set(span if span.is_recording() else None)
    try:
        with use_span(span, record_exception=False, set_status_on_exception=False):
            yield
    finally:
        CALL_SPAN.reset(token)
