"""gRPC-Web's text mode: the binary protocol in base64, which connectrpc does not speak.

It is the default of the official `grpc-web` client, and its only mode that streams.
"""

import binascii
import re

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Receive, Send

from rapsheet.domain.refusal import Invalid

BINARY_TYPE = "application/grpc-web"
TEXT_TYPE = "application/grpc-web-text"
# A body is a series of base64 strings, each with its own padding.
SEGMENT = re.compile(rb"[^=]+=*|=+")
MAX_PADDING = 1024  # in one piece of a body: each string costs a call to decode


def decoding(receive: Receive) -> Receive:
    """Decodes a request body, wherever the network has split it."""
    pending = b""

    async def receive_decoded() -> Message:
        nonlocal pending
        message = await receive()
        if message["type"] != "http.request":
            return message
        text = pending + b"".join(message["body"].split())
        whole = len(text) - len(text) % 4 if message["more_body"] else len(text)
        pending = text[whole:]
        return {**message, "body": _decode(text[:whole])}

    return receive_decoded


def encoding(send: Send) -> Send:
    """Encodes each part of a response by itself, so that no event waits for the next one."""

    async def send_encoded(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers["content-type"] = headers["content-type"].replace(BINARY_TYPE, TEXT_TYPE)
        else:
            message["body"] = binascii.b2a_base64(message["body"], newline=False)
        await send(message)

    return send_encoded


def _decode(text: bytes) -> bytes:
    if text.count(b"=") > MAX_PADDING:
        raise Invalid("MALFORMED", f"Send a {TEXT_TYPE} body as fewer base64 strings.")
    try:
        segments = SEGMENT.findall(text)
        return b"".join(binascii.a2b_base64(each, strict_mode=True) for each in segments)
    except binascii.Error as error:
        raise Invalid("MALFORMED", f"A {TEXT_TYPE} body must be base64: {error}.") from None
