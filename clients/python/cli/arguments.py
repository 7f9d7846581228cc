"""Parses the arguments that several commands share, and exits with a message on bad ones."""

from pathlib import Path

from google.protobuf.message import Message

from rapsheet.content_files import parse_json, read_content_file
from rapsheet.domain.catalog import Content, GameType
from rapsheet.domain.content import WHOLE_FILE, BadContent, parse_message
from rapsheet.domain.refusal import Invalid
from rapsheet.plugins import installed_games
from rapsheet.terminal import fail, printable

PROBLEMS_TO_LIST = 100


def find_game_type(name: str) -> GameType:
    try:
        return installed_games().newest(name)
    except Invalid as refusal:
        fail(refusal.message)


def split_names(text: str) -> list[str]:
    return [name.strip().lower() for name in text.split(",") if name.strip()]


def read_options(options_type: type[Message], text: str) -> Message:
    try:
        return parse_message(options_type, parse_json(text))
    except BadContent as bad:
        fail(list_problems("--options", bad))


def load_content(path: Path) -> tuple[GameType, Content]:
    try:
        return read_content_file(installed_games(), path)
    except BadContent as bad:
        fail(list_problems(str(path), bad))


def list_problems(source: str, bad: BadContent) -> str:
    lines = [
        f"{source}: {what}" if where == WHOLE_FILE else f"{source}: {where}: {what}"
        for where, what in bad.problems[:PROBLEMS_TO_LIST]
    ]
    if (more := len(bad.problems) - len(lines)) > 0:
        lines.append(f"{source}: and {more:,} more problems")
    return "\n".join(map(printable, lines))
