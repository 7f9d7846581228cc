"""The little of ASGI that this front end needs."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def request_headers(scope: Scope) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def encode_headers(headers: Mapping[str, str]) -> list[tuple[bytes, bytes]]:
    return [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers.items()]


async def respond(send: Send, status: int, headers: Mapping[str, str], body: bytes = b"") -> None:
    if body:
        headers = {**headers, "content-length": str(len(body))}
    start = {"type": "http.response.start", "status": status, "headers": encode_headers(headers)}
    await send(start)
    await send({"type": "http.response.body", "body": body})
