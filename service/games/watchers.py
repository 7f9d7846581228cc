"""Keeps watched games current, by hints and by the feed, and hands each watcher what is next."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.core.errors import ANY_FAILURE, HistoryDiverged
from rapsheet.service.core.pacing import Meter, call_in_turns
from rapsheet.service.games.cache import CachedGame, GameCache
from rapsheet.service.games.history import commits_after
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.redis.hints import CommitHints
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.storage.v1.storage_pb2 import FeedPointer

CATCH_UP_EVENTS = 128  # in one message to a watcher that is behind


@dataclass(eq=False)
class Watchers:
    """Learns of other replicas' commits by hints or, if one is lost, by the follower's poll."""

    _games: GameRepository
    _cache: GameCache
    _events: EventStore
    _hints: CommitHints
    _keys: Keyspace

    def __post_init__(self) -> None:
        self._refreshes: dict[str, asyncio.Task[None]] = {}

    @contextmanager
    def watch(self, game: CachedGame, wake: Callable[[], None]) -> Iterator[None]:
        """Calls `wake` whenever the game may have changed."""
        if not game.watchers:
            self._hints.subscribe(game.id)
        game.watchers[wake] = None
        try:
            yield
        finally:
            del game.watchers[wake]
            if not game.watchers:
                self._hints.unsubscribe(game.id)
                game.updates.clear()

    async def events_after(
        self, game: CachedGame, table: TableState, meter: Meter
    ) -> tuple[Sequence[Entry], TableState]:
        """The whole commands that follow `table`, if any, and the table after them."""
        if game.stale and (game.invalidated or game.id not in self._refreshes):
            await self._games.refresh_if_stale(game, meter)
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
        _, more, table = await self._read_update(game, table, meter)
        return [*entries, *more] if entries else more, table

    def on_hint(self, game_id: str, version: int) -> bool:
        """Notes that Redis has this version. Returns whether that was news to a watcher."""
        game = self._cache.in_use.get(game_id)
        if game is None or (game.table and game.table.version >= version):
            return False
        game.remote_version = max(game.remote_version, version)
        if game.watchers and game_id not in self._refreshes:
            self._refreshes[game_id] = self._hints.job.spawn(self._refresh(game))
        # While the lock is held, the commit is most likely this process's own.
        return bool(game.watchers) and not game.lock.locked()

    def on_commit(self, pointer: FeedPointer) -> bool:
        return self.on_hint(pointer.game_id, pointer.last_version)

    def on_presence(self, game_id: str, _player_id: str) -> None:
        if game := self._cache.in_use.get(game_id):
            game.presence_changes += 1
            game.wake_watchers()

    def invalidate(self, partition: int) -> None:
        """Has every cached game of the partition checked against Redis before it is next sent."""
        partition_of = self._keys.partition_of
        games = [game for game in self._cache.in_use.values() if partition_of(game.id) == partition]
        for game in games:
            game.invalidated = True
        call_in_turns([wake for game in games for wake in game.watchers])

    async def _refresh(self, game: CachedGame) -> None:
        """Reads once for all watchers. If that fails, each tries again and reports the error."""
        try:
            with suppress(*ANY_FAILURE):
                while game.remote_version > game.head.version:
                    await self._games.refresh_if_stale(game)
        finally:
            del self._refreshes[game.id]
            if game.stale:
                game.wake_watchers()

    async def _read_update(self, game: CachedGame, table: TableState, meter: Meter) -> Commit:
        """Reads the next commands from Redis, and keeps them if other watchers may want them."""
        last = game.head.version
        stored = await commits_after(self._events, table, last, CATCH_UP_EVENTS, meter)
        entries = [entry for each in stored for entry in each.commit.entries]
        update = Commit(table, entries, stored[-1].commit.after)
        if update.after.head_hash == game.head.head_hash and table.version not in game.updates:
            self._cache.keep_update(game, update)
        return update
