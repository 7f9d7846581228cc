"""Load, decide, append: the one path by which every game changes."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal, Reused, Unavailable
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service import metrics
from rapsheet.service.clock import now_millis
from rapsheet.service.history import Diverged, follow, from_first, table_at
from rapsheet.service.live import LiveGame
from rapsheet.service.logs import log
from rapsheet.service.schedule import Schedule
from rapsheet.service.store.feed import freshness_token
from rapsheet.service.store.logs import UNSTAMPED, Stamp
from rapsheet.service.store.opening import Store
from rapsheet.storage.v1.storage_pb2 import FeedPointer

ATTEMPTS = 32

Decide = Callable[[TableState | None], Awaitable[Commit]]


class Outcome(NamedTuple):
    live: LiveGame
    commit: Commit
    freshness_token: str


class Games:
    def __init__(self, store: Store, catalog: Catalog, schedule: Schedule, cached: int) -> None:
        self.on_commit: Callable[[TableState], None] = lambda table: None
        self._store = store
        self._catalog = catalog
        self._schedule = schedule
        self._in_use: WeakValueDictionary[str, LiveGame] = WeakValueDictionary()
        self._recent: LRUCache[str, LiveGame] = LRUCache(cached)

    async def load(self, game_id: str) -> LiveGame:
        """The game as Redis has it now."""
        live = self._live(game_id)
        async with live.lock:
            await self._refresh(live)
        return live

    async def catch_up(self, live: LiveGame) -> None:
        async with live.lock:
            if live.behind:
                await self._refresh(live)

    async def execute(self, game_id: str, decide: Decide, stamp: Stamp = UNSTAMPED) -> Outcome:
        """Stores what `decide` makes of the game, unless the stamp shows that it has been before.

        The cached game is tried first, since the append checks it. A refusal or a repeat never
        reaches that check, so each is given only from a game that was just read.
        """
        live = self._live(game_id)
        async with live.lock:
            trust_cache = live.table is not None and stamp.key not in live.commands
            for _ in range(ATTEMPTS):
                if not trust_cache:
                    await self._refresh(live)
                    if stamp.key in live.commands:
                        return await self._repeat(live, stamp)
                try:
                    commit = await decide(live.table)
                except Refusal:
                    if not trust_cache:
                        raise
                else:
                    if outcome := await self._append(live, commit, stamp):
                        return outcome
                trust_cache = False
        raise Unavailable("CONTENDED", "The game is changing too fast; send this again.")

    def hear_of(self, pointer: FeedPointer) -> bool:
        live = self._in_use.get(pointer.game_id)
        if live is None or (live.table and live.table.version >= pointer.last_version):
            return False
        live.heard_of = pointer.last_version
        live.wake()
        # While the lock is held, the commit is most likely this process's own.
        return bool(live.watchers) and not live.lock.locked()

    def doubt(self, partition: int) -> None:
        for live in list(self._in_use.values()):
            if self._store.keys.partition_of(live.id) == partition:
                live.doubtful = True
                live.wake()

    def _live(self, game_id: str) -> LiveGame:
        return self._recent.get(game_id) or self._in_use.setdefault(game_id, LiveGame(game_id))

    async def _append(self, live: LiveGame, commit: Commit, stamp: Stamp) -> Outcome | None:
        position = await self._store.logs.append(commit, stamp, self._schedule.due(commit.after))
        if position is None:
            metrics.CONFLICTS.inc()
            return None
        if stamp.key:
            live.commands[stamp.key] = commit.before.version + 1
        if live.table is None:
            self._recent[live.id] = live
        live.move_to(commit.after, commit if live.watchers else None)
        self.on_commit(commit.after)
        token = freshness_token(self._store.keys.partition_of(live.id), position)
        return Outcome(live, commit, token)

    async def _repeat(self, live: LiveGame, stamp: Stamp) -> Outcome:
        store = self._store
        before = await table_at(store.logs, live.head, live.commands[stamp.key] - 1)
        entries: list[Entry] = []
        async for steps in follow(store.logs, before):
            for stored, entry, after in steps:
                if not entries and stored.event.fingerprint != stamp.fingerprint:
                    message = "That command_id was used for another request; make a new one."
                    raise Reused("COMMAND_ID_REUSED", message)
                entries.append(entry)
                if after.at_command_end:
                    await store.logs.confirm(live.id)
                    partition = store.keys.partition_of(live.id)
                    token = freshness_token(partition, (await store.feeds.head(partition)).position)
                    return Outcome(live, Commit(before, entries, after), token)
        raise Diverged(before.version + 1)

    async def _refresh(self, live: LiveGame) -> None:
        doubtful, heard_of = live.doubtful, live.heard_of
        live.doubtful, live.heard_of = False, 0
        try:
            try:
                await self._read_on(live, live.table)
            except Diverged:
                metrics.LOST_HISTORY.inc()
                log.error("Redis has lost events that it once held.", game_id=live.id)
                await self._read_on(live, None)
        except BaseException:
            live.doubtful |= doubtful
            live.heard_of = max(live.heard_of, heard_of)
            if live.behind:
                live.wake()  # the other watchers were relying on this read
            raise
        if (table := live.table) is not None:
            self._recent[live.id] = live
            if not table.finished and table.time + self._schedule.patience(table) < now_millis():
                live.restarted_deadline = await self._store.due.restarted_clock(table)

    async def _read_on(self, live: LiveGame, known: TableState | None) -> None:
        """Folds what follows `known`, or the whole log, and only then changes `live`."""
        logs, table, commands = self._store.logs, known, {}
        pages = follow(logs, known) if known else from_first(logs, self._catalog, live.id)
        async for steps in pages:
            for stored, _, table in steps:
                commands[stored.event.command_key] = table.version
        commands.pop(b"", None)
        if known is None:
            live.commands = commands
        else:
            live.commands |= commands
        if table is not live.table:
            live.move_to(table)
