"""Makes slightly wrong copies of a move, as a buggy or dishonest client would send."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

INT32_MAX = 2**31 - 1
SIGNED = (FieldDescriptor.CPPTYPE_INT32, FieldDescriptor.CPPTYPE_INT64)


def mutations(message: Message) -> Iterator[Message]:
    """Copies of the message that each differ from it in one field, however deep."""
    field: Any
    for field in message.DESCRIPTOR.fields:
        if field.message_type and field.message_type.GetOptions().map_entry:
            continue
        value = getattr(message, field.name)
        others = _other_lists(field, list(value)) if field.is_repeated else _others(field, value)
        for other in [None, *others]:
            rest = copy(message)
            rest.ClearField(field.name)
            rest.MergeFrom(type(message)(**{field.name: other}))
            if rest != message:
                yield rest


def _other_lists(field: Any, items: list[Any]) -> Iterator[list[Any]]:
    if not items:
        yield [{}] if field.message_type else [_BLANK.get(field.type, 0)]
        return
    yield from (items[1:], items[:-1], items[::-1], [*items, items[-1]])
    for other in _others(field, items[-1]):
        yield [*items[:-1], other]


def _others(field: Any, value: Any) -> list[Any]:
    if field.message_type:
        return [type(value)(), *mutations(value)]
    if field.enum_type:
        return [*[each.number for each in field.enum_type.values], INT32_MAX]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str | bytes):
        return [value + ("?" if isinstance(value, str) else b"?")]  # type: ignore[operator]
    lowest = -1 if field.cpp_type in SIGNED else 0
    return [lowest, max(value - 1, lowest), min(value + 1, INT32_MAX), INT32_MAX]


_BLANK = {
    FieldDescriptor.TYPE_STRING: "",
    FieldDescriptor.TYPE_BYTES: b"",
    FieldDescriptor.TYPE_BOOL: False,
}
