"""Folds the feeds with a plug-in's projection, which runs in a process of its own."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from rapsheet.domain.refusal import RulesMissing
from rapsheet.domain.table.entry import Record
from rapsheet.projections.model import Change, Log, Projection, Update
from rapsheet.service.core.child_process import ChildProcess
from rapsheet.service.readmodels import plugin_child
from rapsheet.service.readmodels.folder import FeedFolder, FoldFailed, GameUpdate, Outcome
from rapsheet.service.readmodels.plugin_child import Declared, Failure, Request

IMPORT_SECONDS = 20
# The child stops a fold by itself. This is for one that it cannot stop, such as a loop in C.
KILL_SECONDS = plugin_child.CALL_SECONDS + plugin_child.FOLD_SECONDS + 4
REST_SECONDS = 1  # after a hang, so that the calls which waited do not each hang in turn
UPDATES_AT_ONCE = 64


class PluginProcess:
    """Starts the process whenever it is needed, and kills it if it hangs."""

    def __init__(self, source: str) -> None:
        self.source = source  # the entry point's value
        self.declared: Declared | None = None
        self._child: ChildProcess | None = None
        self._lock = asyncio.Lock()
        self._last_hang: tuple[float, FoldFailed] | None = None

    async def start(self) -> ChildProcess:
        self._child = child = self._child or ChildProcess()
        with suppress(BrokenProcessPool):  # which its first call raises again
            await child.started()
        return child

    async def load(self) -> str:
        """Imports the plug-in in its process. Returns why it cannot be used, if so."""
        child = await self.start()
        found: Declared | Failure
        try:
            loading = child.call(plugin_child.load, self.source)
            found = await asyncio.wait_for(loading, IMPORT_SECONDS)
        except TimeoutError:
            found = Failure(f"its import took over {IMPORT_SECONDS} s")
        except BrokenProcessPool:
            found = Failure("its import ended the process")
        if isinstance(found, Declared) and self.declared in (None, found):
            self.declared = found
            return ""
        self.close()
        return found.cause if isinstance(found, Failure) else "it has changed; restart the server"

    async def fold(
        self, updates: Sequence[Update], records: Sequence[Record] | None
    ) -> list[list[Change] | FoldFailed | Request]:
        """The answers for the first few updates. Only the last may be other than changes."""
        async with self._lock:
            if self._last_hang and time.monotonic() < self._last_hang[0] + REST_SECONDS:
                return [self._last_hang[1]]
            *earlier, last = await self._call(updates, records)
            changes = [each for each in earlier if isinstance(each, list)]
            if not isinstance(last, Failure):
                return [*changes, last]
            failed = FoldFailed(updates[len(changes)].game.id, f"It failed: {last.cause}")
            if last.hung:
                self._last_hang = time.monotonic(), failed
            return [*changes, failed]

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None

    async def _call(
        self, updates: Sequence[Update], records: Sequence[Record] | None
    ) -> list[list[Change] | Failure | Request]:
        if self._child is None and (cause := await self.load()):
            return [Failure(cause, hung=True)]
        assert self._child
        try:
            call = self._child.call(plugin_child.fold, self.source, updates, records)
            return await asyncio.wait_for(call, KILL_SECONDS)
        except (TimeoutError, BrokenProcessPool) as error:
            self.close()
            what = "hung" if isinstance(error, TimeoutError) else "died"
            return [Failure(f"its process {what}, at this game or one just after it", hung=True)]


class PluginFolder(FeedFolder):
    def __init__(self, like: FeedFolder, process: PluginProcess) -> None:
        super().__init__(like._follower, like._events, like._catalog, like._slicer)
        self._process = process

    async def _outcomes(
        self, projection: Projection, games: Sequence[GameUpdate], logs: dict[str, Log]
    ) -> AsyncIterator[Outcome]:
        done, records = 0, None
        while some := [each.update for each in games[done : done + UPDATES_AT_ONCE]]:
            answers, records = await self._process.fold(some, records), None
            for answer in answers:
                if isinstance(answer, FoldFailed):
                    raise answer.with_traceback(None)
                outcome: Outcome
                if isinstance(answer, list):
                    outcome = answer
                else:
                    try:
                        found = await self._read_records(games[done])
                    except RulesMissing as missing:
                        outcome = missing
                    else:
                        records = [each._replace(hidden=list(each.hidden)) for each in found]
                        break
                yield outcome
                done += 1
