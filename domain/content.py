"""Reads a content file (a board, a card mix) into a game's content message."""

import json
import re
from collections.abc import Iterator
from typing import Any

from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from rapsheet.domain.refusal import quote
from rapsheet.domain.rules import Problem, Rules

MAX_CONTENT_BYTES = 256 * 1024


class BadContent(ValueError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("; ".join(f"{where}: {what}" for where, what in problems))
        self.problems = problems


def read_content(rules: Rules[Any], document: object) -> Message:
    """Parses and checks a content file's JSON, or raises `BadContent` with every problem found."""
    content = parse_content(rules, document)
    if problems := list(rules.check_content(content)):
        raise BadContent(problems)
    return content


def parse_content(rules: Rules[Any], document: object) -> Message:
    """Field names and enum values may have any letter case, and enum values need no prefix."""
    content = rules.content_type()
    if problems := list(_fill(content, document, "")):
        raise BadContent(problems)
    return content


def _fill(message: Message, document: object, path: str) -> Iterator[Problem]:
    if not isinstance(document, dict):
        yield Problem(path or "the file", "must be an object in braces")
        return
    fields: dict[str, Any] = {_plain(field.name): field for field in message.DESCRIPTOR.fields}
    for key, value in document.items():
        field = fields.get(_plain(key))
        if field is None:
            known = ", ".join(field.name for field in fields.values())
            yield Problem(path or "the file", f"unknown field {quote(key)}; known are {known}")
            continue
        where = f"{path}.{field.name}".lstrip(".")
        if not field.is_repeated:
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
        spelled = _plain(str(value)).removeprefix(_plain(field.enum_type.name))
        number = {_plain(name): number for name, number in names.items()}.get(spelled)
        if number is None:
            yield Problem(where, f"{quote(str(value))} is not one of {', '.join(names)}")
            return
        value = number
    parsed = type(message)()
    try:
        json_format.ParseDict({field.name: [value] if field.is_repeated else value}, parsed)
    except (json_format.ParseError, ValueError, OverflowError):
        yield Problem(where, f"{quote(json.dumps(value))} is not {_expected(field)}")
    else:
        message.MergeFrom(parsed)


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


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
