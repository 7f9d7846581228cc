"""Parses the arguments that several commands share, and exits with a message on bad ones."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import typer
from google.protobuf.message import Message

from rapsheet.domain import names
from rapsheet.domain.catalog import Content, GameType
from rapsheet.domain.content import WHOLE_FILE, BadContent, parse_message
from rapsheet.domain.refusal import Invalid
from rapsheet.support.content_files import BrokenGame, UnreadableFile, parse_json, read_content_file
from rapsheet.support.durations import parse_seconds
from rapsheet.support.plugins import installed_games
from rapsheet.support.terminal import FAILURE, fail, printable

PROBLEMS_TO_LIST = 100
MAX_TIMEOUT = 30 * 24 * 3600  # seconds, for a move or for joining


def duration_option(help: str, least: float, most: float) -> Any:
    """An option that takes seconds or a duration such as `2m`, and gives seconds."""

    def parse(text: str | float) -> float:
        try:
            seconds = parse_seconds(str(text))
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None
        if not least <= seconds <= most:
            raise typer.BadParameter(f"it must be from {least:,} to {most:,} seconds")
        return seconds

    return typer.Option(parser=parse, metavar="DURATION", help=help)


def match_name(typed: str, known: Collection[str]) -> str:
    """Returns the known name that was meant, in whatever case it was typed; else what was typed."""
    return names.match_name(typed, known) or typed.strip()


def find_game_type(name: str) -> GameType:
    games = installed_games()
    try:
        return games.newest(match_name(name, games.names))
    except Invalid as refusal:
        fail(refusal.message)


def split_names(text: str, known: Collection[str]) -> list[str]:
    return [match_name(name, known) for name in text.split(",") if name.strip()]


def read_options(options_type: type[Message], text: str) -> Message:
    try:
        return parse_message(options_type, parse_json(text))
    except BadContent as bad:
        fail(list_problems("--options", bad))


def load_content(path: Path, exit_code: int = FAILURE) -> tuple[GameType, Content]:
    """`exit_code` is for content that was read, and is bad."""
    try:
        return read_content_file(installed_games(), path)
    except BadContent as bad:
        unchecked = isinstance(bad, BrokenGame | UnreadableFile)
        fail(list_problems(str(path), bad), FAILURE if unchecked else exit_code)


def list_problems(source: str, bad: BadContent) -> str:
    lines = [
        f"{source}: {what}" if where == WHOLE_FILE else f"{source}: {where}: {what}"
        for where, what in bad.problems[:PROBLEMS_TO_LIST]
    ]
    if (more := len(bad.problems) - len(lines)) > 0:
        lines.append(f"{source}: and {more:,} more problems")
    return "\n".join(map(printable, lines))
