"""connectrpc codecs for binary protobuf and for JSON."""

import json
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from rapsheet.domain.refusal import Invalid
from rapsheet.service.transport.connect_errors import cause


class Binary:
    def name(self) -> str:
        return "proto"

    def encode(self, message: Message) -> bytes:
        return message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return bytes(data)  # the gateway parses it, as it does for gRPC


class Json:
    """Unknown fields are refused: a misspelt `private` must not make a public game."""

    def name(self) -> str:
        return "json"

    def encode(self, message: Message) -> bytes:
        fields = json_format.MessageToDict(message)
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        try:
            text = data.decode().strip() or "{}"
            if not text.startswith("{"):
                raise ValueError("it is not a JSON object")
            return json_format.Parse(text, message_class())
        except (json_format.ParseError, ValueError) as error:
            message = f"The request is no {message_class.DESCRIPTOR.name}: {cause(error)}."
            raise Invalid("MALFORMED", message) from None
