"""connectrpc codecs for binary protobuf and for JSON."""

import json
from collections.abc import Sequence
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from rapsheet.domain.refusal import Invalid
from rapsheet.service.core.pacing import TimeSlicer
from rapsheet.service.transport.connect_errors import cause

ITEMS_AT_ONCE = 16
# JSON is parsed in Python, a value at a time, and a value takes as little as two bytes.
BYTES_FOR_A_VALUE, FEWEST_VALUES = 48, 1300


class Binary:
    def name(self) -> str:
        return "proto"

    def encode(self, message: Message) -> bytes:
        return message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return bytes(data)  # the gateway parses it, as it does for gRPC


class Json:
    """Unknown fields are refused: a misspelt `private` must not make a public game."""

    def __init__(self, max_bytes: int = 0) -> None:
        self._max_values = max(FEWEST_VALUES, max_bytes // BYTES_FOR_A_VALUE)

    def name(self) -> str:
        return "json"

    def encode(self, message: Message | bytes) -> bytes:
        if isinstance(message, bytes):  # from `json_in_slices`
            return message
        fields = json_format.MessageToDict(message)
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()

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


async def json_in_slices(message: Message, slicer: TimeSlicer) -> bytes:
    """`Json.encode` for a large message: its lists give way to other work. It empties them."""
    lists: dict[str, list[bytes]] = {}
    for field, items in message.ListFields():
        if field.is_repeated and field.message_type and isinstance(items, Sequence):
            encoded = lists[field.json_name] = []
            async for some in slicer.slices(items, ITEMS_AT_ONCE):
                encoded += map(Json().encode, some)
            message.ClearField(field.name)
    rest = Json().encode(message)[1:-1]
    members = [b'"%s":[%s]' % (name.encode(), b",".join(each)) for name, each in lists.items()]
    return b"{%s}" % b",".join([*members, rest] if rest else members)
