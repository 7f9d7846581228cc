"""The process of `rapsheet dev` that lasts: it watches the files, and starts a run at each save.

It holds the HTTP port's socket, so a request that comes between two runs waits for the next.
"""

import multiprocessing
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue

import uvloop
import watchfiles

from rapsheet.domain.table.entry import Record
from rapsheet.service.backend import open_backend
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import log
from rapsheet.service.dev import child
from rapsheet.service.dev.child import Report, Run
from rapsheet.service.dev.project import Project
from rapsheet.service.dev.recipe import Recipe, split_commands, without_last_move
from rapsheet.service.dev.window import RESTART, UNDO
from rapsheet.service.settings import Settings
from rapsheet.support.protos import ProtoError
from rapsheet.support.web_tables import MEDIA_TYPES

SAVED, DIED = "saved", "died"
WATCHED = ".py", ".proto", ".po", *MEDIA_TYPES


class Reloader:
    def __init__(self, settings: Settings, redis_url: str, project: Project, recipe: Recipe):
        self._settings, self._redis_url = settings, redis_url
        self._project, self._recipe = project, recipe
        # A run's messages come with its number, so that a late one is not taken for the next's.
        self._inbox: SimpleQueue[tuple[int | None, Report | str]] = SimpleQueue()
        self._announced = False

    def run(self, listener: socket.socket, announce: Callable[[int], None]) -> None:
        """Runs until it is interrupted. `announce` is given the gRPC port, once."""
        # Each run is forked from a process that has imported the server, but not the game.
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([f"{__package__}.preload"])
        watcher = threading.Thread(target=self._watch, args=[stop := threading.Event()])
        watcher.start()
        try:
            for number in count():
                run = self._prepare(number)
                reports, end = context.Pipe(duplex=False)
                process = context.Process(target=child.main, args=(run, listener, end))
                with end:
                    process.start()
                threading.Thread(target=self._listen, args=(number, reports), daemon=True).start()
                try:
                    report, cause = self._follow(number, announce)
                finally:
                    process.kill()
                    process.join()
                self._recipe = self._next_recipe(run.settings, report, cause)
        finally:
            stop.set()
            watcher.join()

    def _prepare(self, number: int) -> Run:
        """Each run has a site of its own in Redis, so no log is read by rules that have changed."""
        error = ""
        try:
            self._project.compile_stale_protos()
        except ProtoError as failure:
            error = str(failure)
        site = {"redis_prefix": f"run{number}", "data_dir": self._settings.data_dir / str(number)}
        settings = self._settings.model_copy(update=site)
        return Run(settings, self._redis_url, self._project.entry_points, self._recipe, error)

    def _follow(self, number: int, announce: Callable[[int], None]) -> tuple[Report, str]:
        """Waits for a reason to end the run. Returns what it has reported, and that reason."""
        report = Report()
        while True:
            sender, message = self._inbox.get()
            if sender not in (None, number):
                continue
            if isinstance(message, Report):
                self._show(report := message, announce)
            elif message == DIED:
                log.error("The game's process has died. Save a file to start it again.")
            else:
                return report, message

    def _show(self, report: Report, announce: Callable[[int], None]) -> None:
        if not self._announced:
            if report.refused:
                raise StartupError(report.error)
            self._settings = self._settings.model_copy(update={"port": report.port})
            self._announced = True
            announce(report.port)
        if report.error:
            log.error(f"The game does not load. Mend it, and save.\n{report.error}")
        else:
            seed = {} if self._recipe.opening else {"seed": self._recipe.seed}
            log.info(
                report.note or "Loaded.", game_id=report.game_id, version=report.version, **seed
            )

    def _next_recipe(self, settings: Settings, report: Report, cause: str) -> Recipe:
        """Moves that no longer hold are kept for the next save, until the author plays on."""
        recipe = self._recipe
        if cause == RESTART:
            return recipe._replace(seed=recipe.seed + 1, moves=())
        if not report.game_id:
            return recipe
        records = uvloop.run(self._read_log(settings, report.game_id))
        _, moves = split_commands(records)
        if cause == UNDO:
            return recipe._replace(moves=without_last_move(moves))
        return recipe._replace(moves=moves) if len(records) > report.version else recipe

    async def _read_log(self, settings: Settings, game_id: str) -> list[Record]:
        async with open_backend(self._redis_url, settings, create=False) as backend:
            return [each.record async for page in backend.events.pages(game_id) for each in page]

    def _listen(self, number: int, reports: Connection) -> None:
        with reports, suppress(EOFError, OSError):
            while True:
                self._inbox.put((number, reports.recv()))
        self._inbox.put((number, DIED))

    def _watch(self, stop: threading.Event) -> None:
        for _ in watchfiles.watch(
            *self._project.packages, watch_filter=_is_source, stop_event=stop
        ):
            self._inbox.put((None, SAVED))


def _is_source(change: watchfiles.Change, path: str) -> bool:
    """Not an editor's temporary file, and not the code that we have just compiled from a proto."""
    name = Path(path).name
    return name.endswith(WATCHED) and not (name.startswith(".") or name.endswith("_pb2.py"))
