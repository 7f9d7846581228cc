"""What runs in a plug-in projection's own process. The server never imports the plug-in.

Only plain data goes back, so whatever the plug-in raises or returns stays here.
"""

import os
import re
import signal
import time
import traceback
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from rapsheet.domain.catalog import TABLE_EVENT_TYPES
from rapsheet.domain.table.entry import Record, read_entry
from rapsheet.domain.table.evolve import read_opening
from rapsheet.projections.model import Change, Log, Projection, Update
from rapsheet.service.readmodels.rows import COMMIT_WEIGHT, stored_changes, weight
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED

ENTRY_POINT_GROUP = "rapsheet.projections"
NAME_FORM = re.compile(r"[\w.-]{1,64}")
FOLD_SECONDS = 5  # for one update
CALL_SECONDS = 1  # after which a call begins no further update
NICENESS = 5  # so that a busy plug-in gives way to the server
CAUSE_CHARACTERS = 300


class Declared(NamedTuple):
    """What the server knows of a plug-in's `Projection`."""

    name: str
    version: int
    public: bool


class Failure(NamedTuple):
    cause: str
    hung: bool = False


class Request(Enum):
    LOG = auto()  # send this update again, with its game's records


class Overdue(BaseException):
    """Raised in a fold that takes too long. It is no `Exception`, which the fold might catch."""


def load(source: str) -> Declared | Failure:
    os.nice(NICENESS)
    os.dup2(2, 1)  # a plug-in's `print` must not get into a command's JSON
    signal.signal(signal.SIGALRM, _interrupt)
    try:
        found = _projection(source)
        if not isinstance(found, Projection):
            raise TypeError(f"it is a {type(found).__name__}, not a Projection")
        if type(found.name) is not str or not NAME_FORM.fullmatch(found.name):
            raise ValueError(
                "its name must be 1 to 64 letters, digits, dots, dashes or underscores"
            )
        if type(found.version) is not int or type(found.public) is not bool:
            raise TypeError("its `version` must be an int, and `public` True or False")
        if not (callable(found.fold) and callable(found.needs_log)):
            raise TypeError("its `fold` and `needs_log` must be functions")
    except BaseException as error:
        return Failure(_cause(error))
    return Declared(found.name, found.version, found.public)


def fold(
    source: str, updates: Sequence[Update], records: Sequence[Record] | None
) -> list[list[Change] | Failure | Request]:
    """The changes for the first few updates. `records` are the first one's log, if it asked."""
    answers: list[list[Change] | Failure | Request] = []
    projection, stop_at = _projection(source), time.monotonic() + CALL_SECONDS
    room = COMMIT_WEIGHT
    for update in updates:
        try:
            if records and not answers:
                update = update._replace(log=_log(records))
            signal.alarm(FOLD_SECONDS)
            try:
                answers.append(_answer(projection, update))
            finally:
                signal.alarm(0)
        except BaseException as error:
            answers.append(Failure(_cause(error), isinstance(error, Overdue)))
        if not isinstance(last := answers[-1], list):
            break
        if (room := room - weight(last)) <= 0 or time.monotonic() > stop_at:
            break
    return answers


def _answer(projection: Projection, update: Update) -> list[Change] | Request:
    game = update.game
    if update.log is None and game.status == GAME_STATUS_FINISHED and projection.needs_log(game):
        return Request.LOG
    return stored_changes(projection.fold(update) or ())


@cache
def _projection(source: str) -> Projection:
    found = EntryPoint("", source, ENTRY_POINT_GROUP).load()
    projection: Projection = found.PROJECTION if isinstance(found, ModuleType) else found
    return projection


def _log(records: Sequence[Record]) -> Log:
    game_type, _, _ = read_opening(installed_games(), records[0])
    events = [read_entry(record, game_type.events).payload for record in records]
    return Log(game_type.rules, [each for each in events if type(each) not in TABLE_EVENT_TYPES])


def _interrupt(*_: object) -> None:
    raise Overdue(f"it took over {FOLD_SECONDS} s")


def _cause(error: BaseException) -> str:
    """One line, with the place in the plug-in's code if the error was raised there."""
    what = " ".join(traceback.format_exception_only(error)[-1].split())[:CAUSE_CHARACTERS]
    frames = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(("rapsheet.", "importlib", "_frozen"))
    ]
    return what.removeprefix(f"{__name__}.") + "".join(frames[-1:])
