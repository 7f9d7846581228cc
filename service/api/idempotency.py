"""Derives a request's idempotency key, by which a retry is recognised."""

from contextlib import suppress
from functools import cache
from hashlib import sha256

from google.protobuf import any_pb2, descriptor_pool
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from rapsheet.domain.chain import frame
from rapsheet.service.api.validation import required
from rapsheet.service.log.event_store import IdempotencyKey


def idempotency_key(scope: str, command_id: str, *body: bytes | str | int) -> IdempotencyKey:
    """`scope` names the caller, and `body` is every field that a retry must repeat."""
    key = sha256(frame(scope.encode(), required(command_id, "command_id").encode())).digest()
    parts = [part if isinstance(part, bytes) else str(part).encode() for part in body]
    return IdempotencyKey(key[:16], sha256(frame(key, *parts)).digest()[:8])


def canonical_bytes(packed: any_pb2.Any) -> bytes:
    """The same bytes for the same message, however the caller's library serialised it."""
    name, value = packed.type_url.rpartition("/")[2], packed.value
    with suppress(KeyError, DecodeError):
        value = _message_type(name).FromString(value).SerializeToString(deterministic=True)
    return frame(name.encode(), value)


@cache
def _message_type(name: str) -> type[Message]:
    return GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(name))
