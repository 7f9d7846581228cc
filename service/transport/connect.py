"""The API over Connect and gRPC-Web, as an ASGI application."""

import secrets
from asyncio import CancelledError
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Any

from connectrpc import server
from connectrpc.code import Code
from connectrpc.compression.gzip import GzipCompression
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from google.protobuf.message import Message
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from rapsheet.domain.refusal import Invalid, Refusal, Unavailable, quote
from rapsheet.service.api.endpoints import Endpoint
from rapsheet.service.api.gateway import Gateway, RequestMetadata
from rapsheet.service.api.outcomes import as_refusal, record
from rapsheet.service.transport import grpc_web_text
from rapsheet.service.transport.codecs import (
    Binary,
    Json,
    Unimplemented,
    as_json,
    cause,
    connect_error,
    error_response,
)
from rapsheet.service.transport.grpc_web_text import BINARY_TYPE, TEXT_TYPE
from rapsheet.service.transport.headers import http_headers, preferences, respell_codings
from rapsheet.service.transport.limits import Addresses

Context = RequestContext[Any, Any]

GRPC_WEB_TYPES = [
    base + codec for base in (BINARY_TYPE, TEXT_TYPE) for codec in ("+proto", "+json", "")
]
UNARY_TYPES = ("application/json", "application/proto", *GRPC_WEB_TYPES)
STREAM_TYPES = ("application/connect+json", "application/connect+proto", *GRPC_WEB_TYPES)


class ConnectApp:
    """Checks path, method and content type, and passes the request to connectrpc.

    For those mistakes connectrpc itself would give a bare status or a traceback.
    """

    def __init__(self, gateway: Gateway, addresses: Addresses) -> None:
        self._endpoints = {f"/{each.service}/{each.name}": each for each in gateway.endpoints}
        self._addresses = addresses
        served = {path: _serve(gateway, each) for path, each in self._endpoints.items()}
        limit = gateway.backend.settings.max_message_bytes
        self._connect: Any = _Connect(
            service=gateway,
            endpoints=lambda _: served,
            interceptors=[_ErrorInterceptor(limit)],
            read_max_bytes=limit,
            codecs=[Binary(), Json(limit)],
            compressions=[GzipCompression(level=1)],  # the cheapest
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = http_headers(scope)
        peer = scope["client"][0] if scope["client"] else ""
        scope["client"] = self._addresses.of_caller(peer, headers.get("x-forwarded-for")), 0
        content_type = headers.get("content-type", "").partition(";")[0].strip().lower()
        if refusal := self._refuse(scope, content_type):
            return await refusal(scope, receive, send)
        if content_type.startswith(TEXT_TYPE):
            content_type = content_type.replace(TEXT_TYPE, BINARY_TYPE)
            receive, send = grpc_web_text.decoding(receive), grpc_web_text.encoding(send)
        elif content_type.startswith(BINARY_TYPE) and _accepts_text(headers):
            send = grpc_web_text.encoding(send)
        if content_type == "application/proto" and not self._endpoints[scope["path"]].only_reads:
            headers.pop("accept-encoding", None)  # the answer is a packet or two: not worth gzip
        # connectrpc takes headers to be UTF-8, and gRPC-Web's content type to have no parameters.
        respell_codings(headers)
        headers["content-type"] = content_type
        tidied = [(name.encode(), value.encode()) for name, value in headers.items()]
        with suppress(CancelledError):  # how a stuck reader is dropped; uvicorn would log a crash
            await self._connect({**scope, "headers": tidied}, receive, send)
        return None

    def _refuse(self, scope: Scope, content_type: str) -> Response | None:
        endpoint = self._endpoints.get(scope["path"])
        if endpoint is None:
            message = f"There is no call {quote(scope['path'])}."
            return error_response(404, Unimplemented("NO_SUCH_CALL", message))
        if scope["method"] != "POST":
            return error_response(405, Invalid("MALFORMED", "Send a POST."), allow="POST")
        accepted = STREAM_TYPES if endpoint.streams_responses else UNARY_TYPES
        if content_type not in accepted:
            refusal = _needs_http2() if endpoint.streams_requests else _unreadable(accepted)
            return error_response(415, refusal)
        return None


class _Connect(server.ConnectASGIApplication[Gateway]):
    @property
    def path(self) -> str:
        return "/"


class _ErrorInterceptor:
    """Turns refusals into Connect errors, and words connectrpc's own as the gRPC port would."""

    def __init__(self, limit: int) -> None:
        self._limit = limit

    async def on_start(self, ctx: Context) -> None:
        ctx.response_headers["x-content-type-options"] = "nosniff"
        ctx.response_headers["x-accel-buffering"] = "no"  # or nginx would hold events back

    async def on_end(self, token: None, ctx: Context, error: Exception | None) -> None:
        if not isinstance(error, ConnectError):
            if error:
                raise connect_error(as_refusal(error, secrets.token_hex(8)))
        elif error.code is Code.CANCELED:  # only a client that had stopped reading sees this
            raise connect_error(Unavailable("TOO_SLOW", "You fell behind; call again and resume."))
        elif error.code is not Code.DEADLINE_EXCEEDED:
            refusal = self._bad_request(error)
            record(ctx.method.name, secrets.token_hex(8), "", refusal, None)
            raise connect_error(refusal)

    def _bad_request(self, error: ConnectError) -> Refusal:
        """Why a request never reached the gateway."""
        if isinstance(error.__cause__, Refusal):
            return error.__cause__
        if error.code is Code.RESOURCE_EXHAUSTED:
            return Invalid("TOO_LARGE", f"Keep a request to {self._limit} bytes.")
        if error.message.startswith("unknown compression"):  # its code has other causes too
            return Unimplemented("UNKNOWN_COMPRESSION", f"The request has an {cause(error)}.")
        return Invalid("MALFORMED", f"The request cannot be read: {cause(error)}.")


def _serve(gateway: Gateway, endpoint: Endpoint) -> Any:
    """A request that the codec has left as bytes is binary, and so is its answer."""
    slicer = gateway.backend.slicer

    async def answer(data: bytes | Message, ctx: Context) -> bytes:
        response = await gateway.answer(endpoint, data, _metadata(ctx))
        return (
            response.SerializeToString()
            if isinstance(data, bytes)
            else await as_json(response, slicer)
        )

    async def stream(data: bytes | Message, ctx: Context) -> AsyncIterator[bytes]:
        parse = endpoint.response_type.FromString
        async with aclosing(gateway.stream(endpoint, data, _metadata(ctx))) as responses:
            async for each in responses:
                yield each if isinstance(data, bytes) else await as_json(parse(each), slicer)

    def decline(*_: object) -> AsyncIterator[Message]:
        raise _needs_http2()

    if endpoint.streams_requests:
        return server.Endpoint.bidi_stream(_method(endpoint, StreamType.BIDI_STREAM), decline)
    if endpoint.streams_responses:
        return server.Endpoint.server_stream(_method(endpoint, StreamType.SERVER_STREAM), stream)
    return server.Endpoint.unary(_method(endpoint, StreamType.UNARY), answer)


def _method(endpoint: Endpoint, stream_type: StreamType) -> MethodInfo[Any, Any]:
    return MethodInfo(
        name=endpoint.name,
        service_name=endpoint.service,
        input=endpoint.request_type,
        output=endpoint.response_type,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=stream_type,
    )


def _metadata(ctx: Context) -> RequestMetadata:
    headers, address = ctx.request_headers, (ctx.client_address or "").rpartition(":")[0]
    seconds_left = None if ctx.timeout_ms is None else ctx.timeout_ms / 1000
    return RequestMetadata(address, seconds_left, headers, "connectrpc")


def _accepts_text(headers: dict[str, str]) -> bool:
    accepted = preferences(headers.get("accept", ""))
    return any(wanted and name.startswith(TEXT_TYPE) for name, wanted in accepted.items())


def _needs_http2() -> Unimplemented:
    message = "A two-way stream needs the gRPC port. Here, use WatchGame and SubmitMove."
    return Unimplemented("NEEDS_HTTP2", message)


def _unreadable(accepted: tuple[str, ...]) -> Invalid:
    message = f"Send this call with one of these content types: {', '.join(accepted)}."
    return Invalid("MALFORMED", f"{message} Native gRPC has a port of its own.")
