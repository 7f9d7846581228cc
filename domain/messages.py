"""Packs protobuf messages into `Any`, unpacks them, and walks their fields."""

import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from google.protobuf.any_pb2 import Any
from google.protobuf.message import DecodeError, Message

from rapsheet.domain.refusal import Invalid, quote

TYPE_URL_PREFIX = "type.googleapis.com/"

Types = Mapping[str, type[Message]]


def type_url(message: Message | type[Message]) -> str:
    return f"{TYPE_URL_PREFIX}{message.DESCRIPTOR.full_name}"


_url_of: Callable[..., str] = cache(type_url)  # by class


def by_url(types: Iterable[type[Message]]) -> dict[str, type[Message]]:
    return {type_url(message_type): message_type for message_type in types}


def pack(message: Message) -> Any:
    return Any(type_url=_url_of(type(message)), value=message.SerializeToString())


def pack_into(field: Any, message: Message) -> None:
    field.type_url = _url_of(type(message))
    field.value = message.SerializeToString()


def unpack_strictly(packed: Any, types: Types, what: str) -> Message:
    """Parses what a caller sent, refusing other types, broken bytes and unknown fields."""
    name = packed.type_url.rpartition("/")[2]
    message_type = types.get(TYPE_URL_PREFIX + name)
    if message_type is None:
        raise Invalid("UNKNOWN_TYPE", f"{quote(name)} is not {what}; see DescribeGameType.")
    try:
        message = message_type.FromString(packed.value)
    except DecodeError:
        raise Invalid("MALFORMED", f"The bytes given do not parse as {name}.") from None
    size = message.ByteSize()
    message.DiscardUnknownFields()
    if message.ByteSize() != size:
        raise Invalid("MALFORMED", f"The {name} has fields that this server does not know.")
    return message


def leaves(path: str, value: typing.Any) -> Iterator[tuple[str, typing.Any]]:
    """Yields the path and value of each scalar in a message, and of each message's presence."""
    if isinstance(value, Message):
        yield path, True
        for field, inner in value.ListFields():
            yield from leaves(f"{path}.{field.name}", inner)
    elif isinstance(value, str | bytes | int | float):
        yield path, value
    else:
        items = sorted(value.items()) if isinstance(value, Mapping) else enumerate(value)
        for key, inner in items:
            yield from leaves(f"{path}[{key}]", inner)
