"""Reads an operator's content file, however an editor saved it. See docs/commands.md."""

import json
import re
import unicodedata
from pathlib import Path
from typing import Any, NoReturn

from rapsheet.domain.catalog import Catalog, Content, GameType
from rapsheet.domain.content import (
    GIVEN_TWICE,
    WHOLE_FILE,
    BadContent,
    match_fields,
    read_content,
)
from rapsheet.domain.messages import pack
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import quote
from rapsheet.domain.rules import Problem
from rapsheet.v1.table_pb2 import PinnedContent

__all__ = ["BadContent", "BrokenGame", "UnreadableFile", "parse_json", "read_content_file"]

MAX_FILE_BYTES = 1024 * 1024
MAX_DEPTH = 32
FIELDS = ("game_type", "name", "content")
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


class UnreadableFile(BadContent):
    """The file cannot be opened."""


class BrokenGame(BadContent):
    """The fault is in a game's plug-in."""


def read_content_file(catalog: Catalog, path: Path | str) -> tuple[GameType, Content]:
    """Reads and checks a file. Returns its game and its content, or raises `BadContent`.

    If the content could not be checked, that is the subclass `BrokenGame` or `UnreadableFile`.
    """
    document = parse_json(_read_text(Path(path)))
    values, problems = match_fields(document, FIELDS, WHOLE_FILE)
    if isinstance(document, dict):
        problems += [Problem(name, "is missing") for name in FIELDS if name not in values]
    asked = str(values.get("game_type", ""))
    if (game := match_name(asked, catalog.names)) is None:
        if "game_type" in values:
            if catalog.broken:
                what = f"{quote(asked)} may be of a broken plug-in: {', '.join(catalog.broken)}"
                raise BrokenGame([Problem("game_type", what)])
            choices = ", ".join(catalog.names)
            problems.append(Problem("game_type", f"{quote(asked)} is not one of {choices}"))
        raise BadContent(problems)
    game_type = catalog.newest(game)
    if isinstance(values.get("name"), str):
        values["name"] = values["name"].strip()
    if "name" in values and (complaint := _name_problem(values["name"], game_type)):
        problems.append(Problem("name", complaint))
    if "content" not in values:
        raise BadContent(problems)
    try:
        message = read_content(game_type.rules, values["content"])
    except BadContent as bad:
        problems += [Problem(_within_content(where), what) for where, what in bad.problems]
    except Exception as error:
        what = f"cannot be checked, since the rules of {quote(game)} raise {error!r}"
        raise BrokenGame([Problem(WHOLE_FILE, what)]) from None
    if problems:
        raise BadContent(problems)
    return game_type, Content(message, PinnedContent(name=values["name"], full=pack(message)))


def parse_json(text: str) -> object:
    """Parses JSON, marking repeated keys for `parse_message` to report. Raises `BadContent`."""
    too_deep = f"is nested more than {MAX_DEPTH} levels deep"
    try:
        document = json.loads(text, object_pairs_hook=_mark_repeats)
    except json.JSONDecodeError as error:
        _refuse(f"line {error.lineno}, column {error.colno}", f"not JSON: {_explain(error)}")
    except RecursionError:
        _refuse(WHOLE_FILE, too_deep)
    except ValueError:
        _refuse(WHOLE_FILE, "has a number with thousands of digits")
    level = [document]
    for _ in range(MAX_DEPTH + 1):
        level = [child for value in level for child in _children(value)]
    if level:
        _refuse(WHOLE_FILE, too_deep)
    return document


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableFile([Problem(WHOLE_FILE, f"cannot be read: {error.strerror}")]) from None
    if len(data) > MAX_FILE_BYTES:
        _refuse(WHOLE_FILE, f"is larger than {MAX_FILE_BYTES // 1024**2} MiB")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        _refuse(f"line {line}", "is not UTF-8 or UTF-16; save the file as UTF-8")
    if not text.strip():
        _refuse(WHOLE_FILE, "is empty; `rapsheet content show` prints one to start from")
    return re.sub(r"\r\n?", "\n", text)


def _explain(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if before.endswith(",") and after.startswith(("]", "}")):
        return "remove the comma before this bracket"
    if after.startswith(("'", "\N{LEFT DOUBLE QUOTATION MARK}", "\N{DOUBLE LOW-9 QUOTATION MARK}")):
        return 'use straight double quotes (")'
    if after.startswith("```"):
        return "remove the ``` lines around it"
    if after and unicodedata.category(after[0]) in ("Zs", "Cf") and not after[0].isascii():
        return f"remove the invisible character U+{ord(after[0]):04X}"
    if not after.strip():
        return "it ends before every bracket is closed"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at")


def _name_problem(name: object, game_type: GameType) -> str:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        return "must be 1 to 64 letters, digits, dots, hyphens or underscores, in quotes"
    if name.lower() in map(str.lower, game_type.rules.builtin_content):
        return f"{quote(name)} is built into {game_type.rules.title}; choose another name"
    return ""


def _within_content(where: str) -> str:
    return "content" if where in ("", WHOLE_FILE) else f"content.{where}"


def _mark_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        values[key] = GIVEN_TWICE if key in values else value
    return values


def _children(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _refuse(where: str, what: str) -> NoReturn:
    raise BadContent([Problem(where, what)]) from None
