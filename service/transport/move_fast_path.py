"""Answers a browser's `SubmitMove` without connectrpc, whose work is a tenth of the move's CPU.

It takes only a call in the usual form: binary, uncompressed, and of a stated length within the
limit. connectrpc takes every other, and so finds all that can be wrong with one.
"""

import re
from collections.abc import Mapping

from starlette.types import Receive, Scope, Send

from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.gateway import Gateway, RequestMetadata
from rapsheet.service.transport.connect_errors import HTTP_STATUSES, error_response

PATH = "/rapsheet.v1.GameService/SubmitMove"
NUMBER = re.compile(r"[1-9][0-9]{0,9}")
HEADERS = (b"content-type", b"application/proto"), (b"x-content-type-options", b"nosniff")


class MoveFastPath:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._endpoint = next(each for each in gateway.endpoints if each.name == "SubmitMove")
        self._limit = gateway.backend.settings.max_message_bytes

    def takes(self, scope: Scope, headers: Mapping[str, str]) -> bool:
        return bool(
            scope["path"] == PATH
            and scope["method"] == "POST"
            and headers.get("content-type") == "application/proto"
            and "content-encoding" not in headers
            and headers.get("connect-protocol-version", "1") == "1"
            and NUMBER.fullmatch(headers.get("connect-timeout-ms", "1"))
            and NUMBER.fullmatch(length := headers.get("content-length", ""))
            and int(length) <= self._limit
        )

    async def answer(
        self, scope: Scope, headers: Mapping[str, str], receive: Receive, send: Send
    ) -> None:
        """The answer is short, so it is never compressed."""
        if (body := await _read_body(receive)) is None:
            return
        try:
            response = await self._gateway.answer(self._endpoint, body, _metadata(scope, headers))
        except Refusal as refusal:
            await error_response(HTTP_STATUSES[refusal.code], refusal)(scope, receive, send)
        else:
            data = response.SerializeToString()
            fields = *HEADERS, (b"content-length", b"%d" % len(data))
            await send({"type": "http.response.start", "status": 200, "headers": fields})
            await send({"type": "http.response.body", "body": data})


async def _read_body(receive: Receive) -> bytes | None:
    """None if the caller has hung up."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message["body"]
        if not message["more_body"]:
            return bytes(body)
    return None


def _metadata(scope: Scope, headers: Mapping[str, str]) -> RequestMetadata:
    address = scope["client"][0] if scope["client"] else ""
    millis = headers.get("connect-timeout-ms")
    seconds_left = int(millis) / 1000 if millis else None
    return RequestMetadata.of(address, seconds_left, "connectrpc", headers)
