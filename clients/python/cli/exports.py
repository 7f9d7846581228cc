"""Finds the exports that a command is given, and works through them on several cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from rapsheet.client.audit.evidence import proof_beside
from rapsheet.client.audit.files import STANDARD_INPUT
from rapsheet.domain.audit.archive_format import GAME_SUFFIX
from rapsheet.support.cores import map_on_cores
from rapsheet.support.object_store import OWN_FOLDERS
from rapsheet.support.terminal import fail, printable

SUFFIXES = (".jsonl", ".jsonl.gz")
NAMES_TO_LIST = 20

Result = TypeVar("Result")


def map_files(function: Callable[[Path], Result], paths: Sequence[Path]) -> Iterator[Result]:
    plain = all(map(_is_plain_file, paths))
    return map_on_cores(function, paths) if plain else map(function, paths)


def _is_plain_file(path: Path) -> bool:
    """Whether a worker would read the same. It has its own `/dev/stdin`, for example."""
    return path != STANDARD_INPUT and os.path.isfile(path) and not os.path.islink(path)  # noqa: PTH113, PTH114, never raise


def exports_in(given: Path) -> list[Path]:
    """The exports in a folder, or the games in an archive. It prints the names of other files."""
    if (inside := _listing(given)) is None:
        return [given]  # not a folder; if it is no file either, its verdict will say so
    found = [path for path in inside if path.name.lower().endswith((*SUFFIXES, GAME_SUFFIX))]
    shards = [each for each in _listing(given / "games") or [] if each.is_dir()]
    archived = [path for shard in shards for path in shard.glob(f"*{GAME_SUFFIX}")]
    games = [each for each in [given / "games", *shards] if each.is_dir()]
    # Unreadable folders get a verdict too.
    archived += [each for each in games if _listing(each) is None]
    used = {*found, *map(proof_beside, found)}
    used |= {given / name for name in OWN_FOLDERS if archived}
    if not (found or archived):
        fail(f"{given} holds no file that ends in {' or '.join(SUFFIXES)}.")
    if others := [path.name for path in inside if path not in used and path.name[0] != "."]:
        names = some_names(others)
        typer.echo(printable(f"{given}: not checked, as not named like exports: {names}"), err=True)
    return found + archived


def some_names(names: Sequence[str]) -> str:
    more = f", and {len(names) - NAMES_TO_LIST:,} more" * (len(names) > NAMES_TO_LIST)
    return ", ".join(names[:NAMES_TO_LIST]) + more


def _listing(folder: Path) -> list[Path] | None:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return None
