"""Keeps watched games current, by hints and by the feed, and hands each watcher what is next."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.core.pacing import call_in_turns
from rapsheet.service.games.cache import CachedGame, GameCache
from rapsheet.service.games.history import commits_after
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.store import Store
from rapsheet.storage.v1.storage_pb2 import FeedPointer

CATCH_UP_EVENTS = 128  # in one message to a watcher that is behind
HINT_GRACE_SECONDS = 0.1  # for which a commit that a poll found waits for a hint


class Watchers:
    """A `FeedListener`."""

    def __init__(self, store: Store, games: GameRepository, cache: GameCache) -> None:
        self._store = store
        self._games = games
        self._cache = cache
        self._refreshes: dict[str, asyncio.Task[None]] = {}
        self._polled: dict[str, int] = {}  # versions that are waiting for a hint, by game

    @contextmanager
    def watch(self, game: CachedGame, wake: Callable[[], None]) -> Iterator[None]:
        """Calls `wake` whenever the game may have changed."""
        if not game.watchers:
            self._store.hints.subscribe(game.id)
        game.watchers[wake] = None
        try:
            yield
        finally:
            del game.watchers[wake]
            if not game.watchers:
                self._store.hints.unsubscribe(game.id)
                game.updates.clear()

    async def events_after(
        self, game: CachedGame, table: TableState
    ) -> tuple[Sequence[Entry], TableState]:
        """The whole commands that follow `table`, if any, and the table after them."""
        if game.stale and (game.invalidated or game.id not in self._refreshes):
            await self._games.refresh_if_stale(game)
        entries: Sequence[Entry] = ()
        while (kept := game.updates.get(table.version)) and (
            kept[0].before.head_hash == table.head_hash
        ):
            _, more, table = kept[0]
            entries = [*entries, *more] if entries else more
        if game.table is not None and game.table.head_hash == table.head_hash:
            return entries, table
        if game.table is None or game.table.version <= table.version:
            raise HistoryDiverged(table.version)
        _, more, table = await self._read_update(game, table)
        return [*entries, *more] if entries else more, table

    def on_hint(self, game_id: str, version: int) -> bool:
        """Notes that Redis has this version. Returns whether watchers were waiting for it."""
        game = self._cache.in_use.get(game_id)
        if game is None or (game.table and game.table.version >= version):
            return False
        game.remote_version = max(game.remote_version, version)
        if game.watchers and game_id not in self._refreshes:
            self._refreshes[game_id] = asyncio.create_task(self._refresh(game))
        # While the lock is held, the commit is most likely this process's own.
        return bool(game.watchers) and not game.lock.locked()

    def on_remote_commit(self, pointer: FeedPointer) -> bool:
        """Where hints work, a commit without one is most likely in a burst, whose end has one."""
        if pointer.game_id not in self._store.hints.subscribed:
            return self.on_hint(pointer.game_id, pointer.last_version)
        if not self._polled:
            asyncio.get_running_loop().call_later(HINT_GRACE_SECONDS, self._take_polled)
        self._polled[pointer.game_id] = pointer.last_version
        return False

    def invalidate(self, partition: int) -> None:
        """Has every cached game of the partition checked against Redis before it is next sent."""
        partition_of = self._store.keys.partition_of
        games = [game for game in self._cache.in_use.values() if partition_of(game.id) == partition]
        for game in games:
            game.invalidated = True
        call_in_turns([wake for game in games for wake in game.watchers])

    def _take_polled(self) -> None:
        polled, self._polled = self._polled, {}
        for game_id, version in polled.items():
            self.on_hint(game_id, version)

    async def _refresh(self, game: CachedGame) -> None:
        """Reads once for all watchers. If that fails, each tries again and reports the error."""
        try:
            with suppress(Exception):
                while game.remote_version > game.head.version:
                    await self._games.refresh_if_stale(game)
        finally:
            del self._refreshes[game.id]
            if game.stale:
                game.wake_watchers()

    async def _read_update(self, game: CachedGame, table: TableState) -> Commit:
        """Reads the next commands from Redis, and keeps them if other watchers may want them."""
        head = game.head
        stored = await commits_after(self._store.events, table, head.version, CATCH_UP_EVENTS)
        entries = [entry for each in stored for entry in each.commit.entries]
        update = Commit(table, entries, stored[-1].commit.after)
        if update.after.head_hash == game.head.head_hash and table.version not in game.updates:
            self._cache.keep_update(game, update)
        return update
