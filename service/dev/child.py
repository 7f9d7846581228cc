"""One run of the game's code in `rapsheet dev`: a real server, in a process that each save ends.

Protobuf cannot load a message type twice, so a new process is the only way to reload.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Iterator
from importlib.metadata import EntryPoint
from multiprocessing.connection import Connection
from typing import NamedTuple

import uvloop

import rapsheet
from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import Refusal
from rapsheet.domain.rules import EVERYTHING
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.show.games import show_event, show_game
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import configure_logging
from rapsheet.service.dev.recipe import Recipe, Replay, replay
from rapsheet.service.dev.window import Window
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY
from rapsheet.service.runtime.server import serving
from rapsheet.service.settings import Settings
from rapsheet.support.plugins import installed_games, load_game

COMMITS_PER_APPEND = 32


class Run(NamedTuple):
    settings: Settings
    redis_url: str
    entry_points: list[str]
    recipe: Recipe
    error: str  # one that has come up already, such as a proto's


class Report(NamedTuple):
    """Sent once the run serves. After it come the names of the buttons that the author presses."""

    port: int = 0
    game_id: str = ""  # empty if there is an error
    version: int = 0

    note: str = ""
    error: str = ""
    refused: bool = False  # the error lies in the command's arguments, not in the game's code


class StoppedClock(Clock):
    """Keeps the clocks of an exported game from running out while the author thinks."""

    def __init__(self, time: int) -> None:
        super().__init__()
        self._time = time

    def now(self) -> int:
        self.ahead += self._time - super().now()
        return self._time


def main(run: Run, listener: socket.socket, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Bytecode is checked by its source's size and second, which two quick saves may share.
    sys.dont_write_bytecode = True
    configure_logging("warning")
    played, report = _play(run)
    try:
        uvloop.run(_serve(run, played, report, listener, parent))
    except StartupError as error:
        parent.send(Report(error=str(error), refused=True))


def _play(run: Run) -> tuple[Replay | None, Report]:
    if run.error:
        return None, Report(error=run.error)
    try:
        played = replay(run.recipe, _load(run))
        table = played.commits[-1].after
        # Whatever the page is about to ask for, so that a fault in it shows with its traceback.
        for player in filter(None, table.seating.seats):
            show_game(table, player.player_id, table.sight_of(player.player_id), {})
        for entry in (entry for commit in played.commits for entry in commit.entries):
            show_event(entry, table.rules, EVERYTHING)
    except Refusal as refusal:
        return None, Report(error=refusal.message, refused=True)
    except BaseException as error:
        return None, Report(error=_own_traceback(error))
    held, total = played.held, len(run.recipe.moves)
    note = f"Move {held + 1} of {total} no longer holds. {played.objection}" * (held < total)
    return played, Report(0, table.id, table.version, note)


def _load(run: Run) -> GameType:
    """The newest rules. A fault in their code is raised, where `serve` would leave them out."""
    own = [load_game(EntryPoint("", value, "")) for value in run.entry_points]
    return installed_games().newest(run.recipe.game_type or own[0].rules.name)


def _own_traceback(error: BaseException) -> str:
    """Without the frames of rapsheet and importlib that lead to the game's code."""
    shown = traceback.TracebackException.from_exception(error)
    ours = rapsheet.__path__[0] + os.sep, "importlib"
    while shown.stack and any(part in shown.stack[0].filename for part in ours):
        del shown.stack[0]
    return "".join(shown.format())


async def _serve(
    run: Run, played: Replay | None, report: Report, listener: socket.socket, parent: Connection
) -> None:
    table = played.commits[-1].after if played else None
    timed = table and (table.clock or table.config.created.move_timeout_millis)
    if report.error:  # the report says it better than the warning about a broken plug-in
        logging.getLogger(load_game.__module__).disabled = True
    window = Window(report.note, report.error, parent.send)
    async with serving(
        run.settings,
        run.redis_url,
        clock=StoppedClock(table.time) if table and timed else None,
        listener=listener,
        wrap_http=window.wrap,
    ) as server:
        if played:
            for commit in _batches(played.commits):
                await server.backend.events.append(commit, NO_IDEMPOTENCY_KEY)
        parent.send(report._replace(port=server.port))
        await window.open(server.backend, table)
        await asyncio.Event().wait()


def _batches(commits: list[Commit]) -> Iterator[Commit]:
    """Joins the commits after the first, since each append waits for an fsync."""
    yield commits[0]
    for start in range(1, len(commits), COMMITS_PER_APPEND):
        batch = commits[start : start + COMMITS_PER_APPEND]
        entries = [entry for commit in batch for entry in commit.entries]
        yield Commit(batch[0].before, entries, batch[-1].after)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
