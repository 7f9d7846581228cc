"""Reads a content file (a board, a card mix) into a game's content message."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from rapsheet.domain.names import normalise
from rapsheet.domain.refusal import quote
from rapsheet.domain.rules import Problem, Rules

MAX_CONTENT_BYTES = 256 * 1024  # when serialised; it is stored in each game's first event
WHOLE_FILE = "the file"
GIVEN_TWICE = object()  # stands for the value of a key that a JSON object repeats


class BadContent(ValueError):
    """Content that cannot be used, with every problem that was found."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("; ".join(f"{where}: {what}" for where, what in problems))
        self.problems = problems

    @property
    def without_file(self) -> str:
        """The problems of a value that came from no file, such as options."""
        return "; ".join(
            what if where == WHOLE_FILE else f"{where}: {what}" for where, what in self.problems
        )


def read_content(rules: Rules[Any], document: object) -> Message:
    """Parses and checks a content file's JSON, or raises `BadContent` with every problem found."""
    content = parse_content(rules, document)
    if content.ByteSize() > MAX_CONTENT_BYTES:
        limit = f"{MAX_CONTENT_BYTES // 1024} KiB"
        raise BadContent([Problem(WHOLE_FILE, f"takes more than {limit} in a game's log")])
    if problems := list(rules.check_content(content)):
        raise BadContent(problems)
    return content


def parse_content(rules: Rules[Any], document: object) -> Message:
    return parse_message(rules.content_type, document)


def parse_message(message_type: type[Message], document: object) -> Message:
    """Builds a message from parsed JSON, or raises `BadContent` with every problem found.

    Field names and enum values may have any letter case, and enum values need no prefix. A field
    that is null counts as left out.
    """
    message = message_type()
    if problems := list(_fill(message, document, "")):
        raise BadContent(problems)
    return message


def match_fields(
    document: object, names: Iterable[str], where: str
) -> tuple[dict[str, Any], list[Problem]]:
    """Matches a JSON object's keys to `names`. Returns the values by name, and the problems."""
    if not isinstance(document, dict):
        return {}, [Problem(where, "must be an object in braces")]
    known = {normalise(name): name for name in names}
    values: dict[str, Any] = {}
    problems = []
    for key, value in document.items():
        if (name := known.get(normalise(key))) is None:
            choices = ", ".join(known.values()) or "none"
            problems.append(Problem(where, f"unknown field {quote(key)}; known are {choices}"))
        elif name in values or value is GIVEN_TWICE:
            problems.append(Problem(where, f"{name} is given more than once"))
        else:
            values[name] = value
    return {name: value for name, value in values.items() if value is not None}, problems


def _fill(message: Message, document: object, path: str) -> Iterator[Problem]:
    fields: Any = message.DESCRIPTOR.fields_by_name
    values, problems = match_fields(document, fields, path or WHOLE_FILE)
    yield from problems
    for name, value in values.items():
        field, where = fields[name], f"{path}.{name}".lstrip(".")
        if field.message_type and field.message_type.GetOptions().map_entry:
            yield from _merge(message, {name: value}, where, "is not a map of the right types")
        elif not field.is_repeated:
            yield from _set(message, field, value, where)
        elif isinstance(value, list):
            for index, item in enumerate(value):
                yield from _set(message, field, item, f"{where}[{index}]")
        else:
            yield Problem(where, "must be a list in square brackets")


def _set(message: Message, field: Any, value: object, where: str) -> Iterator[Problem]:
    if field.message_type:
        target = getattr(message, field.name)
        yield from _fill(target.add() if field.is_repeated else target, value, where)
        return
    if field.enum_type:
        names = _enum_names(field)
        spelled = normalise(_text(value)).removeprefix(normalise(field.enum_type.name))
        number = {normalise(name): number for name, number in names.items()}.get(spelled)
        if number is None:
            yield Problem(where, f"{quote(_text(value))} is not one of {', '.join(names)}")
            return
        value = number
    complaint = f"{quote(_text(value))} is not {_expected(field)}"
    fields = {field.name: [value] if field.is_repeated else value}
    yield from _merge(message, fields, where, complaint)


def _merge(message: Message, fields: Any, where: str, complaint: str) -> Iterator[Problem]:
    try:
        message.MergeFrom(json_format.ParseDict(fields, type(message)()))
    except (json_format.ParseError, ValueError, OverflowError):
        yield Problem(where, complaint)


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=lambda _: "...")


def _enum_names(field: Any) -> dict[str, int]:
    prefix = re.sub(r"(?<!^)(?=[A-Z])", "_", field.enum_type.name).lower() + "_"
    values = field.enum_type.values
    return {v.name.lower().removeprefix(prefix): v.number for v in values if v.number}


def _expected(field: Any) -> str:
    return {
        FieldDescriptor.CPPTYPE_STRING: "text in quotes",
        FieldDescriptor.CPPTYPE_BOOL: "true or false",
        FieldDescriptor.CPPTYPE_UINT32: "a whole number, 0 or more",
        FieldDescriptor.CPPTYPE_INT32: "a whole number",
    }.get(field.cpp_type, "a number")
