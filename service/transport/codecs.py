"""Messages and refusals as Connect and gRPC-Web carry them, in binary protobuf or in JSON."""

import json
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from google.protobuf import json_format
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from protobuf import wkt
from starlette.responses import JSONResponse

from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Invalid, Refusal
from rapsheet.service.api.outcomes import error_info
from rapsheet.service.core.pacing import TimeSlicer

LARGE_BYTES = 16_384  # as protobuf; writing more than this as JSON would hold up the event loop
ITEMS_AT_ONCE = 16
# JSON is parsed in Python, a value at a time, and a value takes as little as two bytes.
BYTES_FOR_A_VALUE, FEWEST_VALUES = 48, 1300
LONGEST_CAUSE = 400


class Binary:
    def name(self) -> str:
        return "proto"

    def encode(self, message: bytes) -> bytes:
        return message

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return bytes(data)  # the gateway parses it, as it does for gRPC


class Json:
    """Unknown fields are refused: a misspelt `private` must not make a public game."""

    def __init__(self, max_bytes: int = 0) -> None:
        self._max_values = max(FEWEST_VALUES, max_bytes // BYTES_FOR_A_VALUE)

    def name(self) -> str:
        return "json"

    def encode(self, message: bytes) -> bytes:
        return message  # from `as_json`, which may pause

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        if data.count(b",") + data.count(b"{") > self._max_values:
            raise Invalid("TOO_LARGE", f"Keep a JSON request to {self._max_values} values.")
        try:
            text = data.decode("utf-8-sig").strip() or "{}"
            if not text.startswith("{"):
                raise ValueError("it is not a JSON object")
            return json_format.Parse(text, message_class())
        except (json_format.ParseError, ValueError) as error:
            message = f"The request is no {message_class.DESCRIPTOR.name}: {cause(error)}."
            raise Invalid("MALFORMED", message) from None


async def as_json(message: Message, slicer: TimeSlicer) -> bytes:
    """A large message is written with pauses for other work, and its lists are cleared."""
    if message.ByteSize() <= LARGE_BYTES:
        return _json(message)
    lists: dict[str, list[bytes]] = {}
    for field, items in message.ListFields():
        if field.is_repeated and field.message_type and isinstance(items, Sequence):
            encoded = lists[field.json_name] = []
            async for some in slicer.slices(items, ITEMS_AT_ONCE):
                encoded += map(_json, some)
            message.ClearField(field.name)
    rest = _json(message)[1:-1]
    members = [b'"%s":[%s]' % (name.encode(), b",".join(each)) for name, each in lists.items()]
    return b"{%s}" % b",".join([*members, rest] if rest else members)


def _json(message: Message) -> bytes:
    return json.dumps(MessageToDict(message), ensure_ascii=False, separators=(",", ":")).encode()


class Unimplemented(Refusal):
    code = "UNIMPLEMENTED"


class _Info(ErrorDetail):
    """An ErrorInfo. connectrpc shows `value` as the `debug` field, which a curl user can read."""

    def __init__(self, refusal: Refusal) -> None:
        info = error_info(refusal)
        packed = pack(info)
        super().__init__(wkt.Any(type_url=packed.type_url, value=packed.value))
        self.readable = MessageToDict(info)

    def value(self, *_: Any) -> Any:
        return wkt.Struct.from_json(json.dumps(self.readable))


def connect_error(refusal: Refusal) -> ConnectError:
    return ConnectError(Code[refusal.code], refusal.message, [_Info(refusal)])


def cause(error: Exception) -> str:
    """A library's error message, shortened and made printable: it may quote the caller's text."""
    text = " ".join(str(error)[:LONGEST_CAUSE].split())
    return "".join(char if char.isprintable() else "?" for char in text).rstrip(".")


def error_response(status: int, refusal: Refusal, **headers: str) -> JSONResponse:
    """A Connect error in JSON, for a request that connectrpc does not see."""
    info = _Info(refusal)
    value = b64encode(info.message_bytes).decode().rstrip("=")
    details = [{"type": info.type_name, "value": value, "debug": info.readable}]
    body = {"code": refusal.code.lower(), "message": refusal.message, "details": details}
    return JSONResponse(body, status, headers | {"x-content-type-options": "nosniff"})
