"""Turns a protobuf message type into typed columns, and its messages into their values."""

import json
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

MAX_DEPTH = 4  # deeper messages become JSON, which bounds the number of columns

# The descriptors' classes depend on which implementation of protobuf is in use.
MessageType: TypeAlias = Any
Field: TypeAlias = Any
Reader = Callable[[Any], Any]


class Scalar(Enum):
    BOOLEAN = auto()
    INTEGER = auto()  # signed even for a uint32, so that a query can subtract
    UNSIGNED = auto()
    REAL = auto()
    TEXT = auto()
    TIME = auto()  # a `datetime` in UTC, without a zone


class ListOf(NamedTuple):
    item: "Kind"


class MapOf(NamedTuple):
    key: "Kind"
    value: "Kind"


class Record(NamedTuple):
    fields: dict[str, "Kind"]


Kind: TypeAlias = Scalar | ListOf | MapOf | Record


class Column(NamedTuple):
    name: str
    kind: Kind
    read: Reader  # from a message; None is NULL


SCALARS = {
    FieldDescriptor.CPPTYPE_BOOL: Scalar.BOOLEAN,
    FieldDescriptor.CPPTYPE_INT32: Scalar.INTEGER,
    FieldDescriptor.CPPTYPE_INT64: Scalar.INTEGER,
    FieldDescriptor.CPPTYPE_UINT32: Scalar.INTEGER,
    FieldDescriptor.CPPTYPE_UINT64: Scalar.UNSIGNED,
    FieldDescriptor.CPPTYPE_FLOAT: Scalar.REAL,
    FieldDescriptor.CPPTYPE_DOUBLE: Scalar.REAL,
    FieldDescriptor.CPPTYPE_STRING: Scalar.TEXT,
}


def as_json(message: Message) -> str:
    fields = MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
    return json.dumps(fields, ensure_ascii=False, sort_keys=True)


WELL_KNOWN: dict[str, tuple[Kind, Reader]] = {
    "google.protobuf.Timestamp": (Scalar.TIME, lambda time: time.ToDatetime()),
    "google.protobuf.Duration": (Scalar.REAL, lambda span: span.ToNanoseconds() / 1e9),
    **{
        f"google.protobuf.{name}": (Scalar.TEXT, as_json)
        for name in ("Any", "Struct", "Value", "ListValue")
    },
}


def columns_of(message_type: MessageType, around: Sequence[MessageType] = ()) -> Iterator[Column]:
    """A column for each field. A nested message gives `card_kind`, `card_steps` and so on.

    `around` are the types that this one is nested in. Names may repeat: see `distinct`.
    """
    path = (*around, message_type)
    for field in message_type.fields:
        if field.is_repeated or not field.message_type or _as_one_value(field.message_type, path):
            kind, convert = _repeated(field, path) if field.is_repeated else _single(field, path)
            yield Column(field.name, kind, _reader(field, convert))
        else:
            for name, kind, read in columns_of(field.message_type, path):
                yield Column(f"{field.name}_{name}", kind, _reader(field, read))


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with `_2`, `_3` and so on after those that repeat an earlier one.

    Case is ignored, as it is by SQL and by some file systems.
    """
    given, used, result = {name.lower() for name in names}, set[str](), []
    for name in names:
        if name.lower() in used:
            numbered = (f"{name}_{number}" for number in count(2))
            name = next(each for each in numbered if each.lower() not in given | used)
        used.add(name.lower())
        result.append(name)
    return result


def _reader(field: Field, convert: Reader) -> Reader:
    """Reads a field. One that can be unset is None then; any other has its default."""
    name, get = field.name, attrgetter(field.name)
    if field.has_presence:
        return lambda message: convert(get(message)) if message.HasField(name) else None
    return get if convert is _same else lambda message: convert(get(message))


def _repeated(field: Field, path: Sequence[MessageType]) -> tuple[Kind, Reader]:
    if field.message_type and field.message_type.GetOptions().map_entry:
        (key, _), (value, convert) = (_single(each, path) for each in field.message_type.fields)
        return MapOf(key, value), lambda found: {key: convert(found[key]) for key in sorted(found)}
    item, convert = _single(field, path)
    return ListOf(item), list if convert is _same else lambda items: list(map(convert, items))


def _single(field: Field, path: Sequence[MessageType]) -> tuple[Kind, Reader]:
    """The kind of a field's value, or of each item of it, and how to convert one."""
    if field.enum_type:
        # Reversed, so that the first of several names for one number wins.
        names = {each.number: each.name for each in reversed(field.enum_type.values)}
        return Scalar.TEXT, lambda number: names.get(number) or str(number)
    if field.type == FieldDescriptor.TYPE_BYTES:
        return Scalar.TEXT, bytes.hex
    if not field.message_type:
        return SCALARS[field.cpp_type], _same
    return _as_one_value(field.message_type, path) or _record(field.message_type, path)


def _as_one_value(nested: MessageType, path: Sequence[MessageType]) -> tuple[Kind, Reader] | None:
    """For a message type that is not split into its fields."""
    if not nested.fields:
        return Scalar.BOOLEAN, lambda _: True
    if nested.full_name in WELL_KNOWN:
        return WELL_KNOWN[nested.full_name]
    return (Scalar.TEXT, as_json) if nested in path or len(path) >= MAX_DEPTH else None


def _record(nested: MessageType, path: Sequence[MessageType]) -> tuple[Kind, Reader]:
    found = list(columns_of(nested, path))
    named = list(zip(distinct([each.name for each in found]), found, strict=True))
    kind = Record({name: column.kind for name, column in named})
    return kind, lambda message: {name: column.read(message) for name, column in named}


def _same(value: object) -> object:
    return value
