"""Load, decide, append: the one path by which every game changes."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal, Reused, Unavailable
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.games.cache import CachedGame
from rapsheet.service.games.history import (
    HistoryDiverged,
    commits_after,
    fold_after,
    fold_log,
    table_at,
)
from rapsheet.service.store.event_store import NO_IDEMPOTENCY_KEY, Conflict, IdempotencyKey
from rapsheet.service.store.feeds import freshness_token
from rapsheet.service.store.store import Store
from rapsheet.service.telemetry import metrics
from rapsheet.service.telemetry.logging import log
from rapsheet.storage.v1.storage_pb2 import FeedPointer

ATTEMPTS = 32

Decide = Callable[[TableState | None], Awaitable[Commit]]


class CommandResult(NamedTuple):
    game: CachedGame
    commit: Commit
    freshness_token: str


class GameRepository:
    """Loads games through a cache, and stores commands.

    `due_time` says when a game next needs the scheduler. `on_commit` is told of each commit that
    this process stores.
    """

    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        cache_size: int,
        due_time: Callable[[TableState], int | None],
        on_commit: Callable[[TableState], None],
    ) -> None:
        self._store = store
        self._catalog = catalog
        self._due_time = due_time
        self._on_commit = on_commit
        self._in_use: WeakValueDictionary[str, CachedGame] = WeakValueDictionary()
        self._recent: LRUCache[str, CachedGame] = LRUCache(cache_size)

    async def load(self, game_id: str) -> CachedGame:
        """The game as Redis has it now."""
        game = self._cached(game_id)
        async with game.lock:
            await self._refresh(game)
        return game

    async def refresh_if_stale(self, game: CachedGame) -> None:
        async with game.lock:
            if game.stale:
                await self._refresh(game)

    async def execute(
        self, game_id: str, decide: Decide, idempotency: IdempotencyKey = NO_IDEMPOTENCY_KEY
    ) -> CommandResult:
        """Stores the commit that `decide` returns. A retried command gets its original result.

        The cached game is tried first, since the append checks that it is current. A refusal or a
        retry never reaches that check, so each is answered only from a game that was just read.
        """
        game = self._cached(game_id)
        async with game.lock:
            trust_cache = game.table is not None and idempotency.key not in game.commands
            for _ in range(ATTEMPTS):
                if not trust_cache:
                    await self._refresh(game)
                    if idempotency.key in game.commands:
                        return await self._original_result(game, idempotency)
                try:
                    commit = await decide(game.table)
                except Refusal:
                    if not trust_cache:
                        raise
                else:
                    if result := await self._append(game, commit, idempotency):
                        return result
                trust_cache = False
        raise Unavailable("CONTENDED", "The game is changing too fast; send this again.")

    def on_remote_commit(self, pointer: FeedPointer) -> bool:
        """Marks the cached game as stale. Returns whether a watcher was waiting for that commit."""
        game = self._in_use.get(pointer.game_id)
        if game is None or (game.table and game.table.version >= pointer.last_version):
            return False
        game.remote_version = pointer.last_version
        game.wake_watchers()
        # While the lock is held, the commit is most likely this process's own.
        return bool(game.watchers) and not game.lock.locked()

    def invalidate(self, partition: int) -> None:
        """Has every cached game of the partition checked against Redis before it is next sent."""
        for game in list(self._in_use.values()):
            if self._store.keys.partition_of(game.id) == partition:
                game.invalidated = True
                game.wake_watchers()

    def _cached(self, game_id: str) -> CachedGame:
        return self._recent.get(game_id) or self._in_use.setdefault(game_id, CachedGame(game_id))

    async def _append(
        self, game: CachedGame, commit: Commit, idempotency: IdempotencyKey
    ) -> CommandResult | None:
        """None if the game has changed since the commit was decided."""
        appended = await self._store.events.append(
            commit, idempotency, self._due_time(commit.after)
        )
        if isinstance(appended, Conflict):
            metrics.CONFLICTS.inc()
            return None
        if idempotency.key:
            game.commands[idempotency.key] = commit.before.version + 1
        if game.table is None:
            self._recent[game.id] = game
        game.set_head(commit.after, commit if game.watchers else None)
        self._on_commit(commit.after)
        token = freshness_token(self._store.keys.partition_of(game.id), appended.position)
        return CommandResult(game, commit, token)

    async def _original_result(
        self, game: CachedGame, idempotency: IdempotencyKey
    ) -> CommandResult:
        store = self._store
        before = await table_at(store.events, game.head, game.commands[idempotency.key] - 1)
        original = (await commits_after(store.events, before))[0]
        if original.idempotency != idempotency:
            message = "That command_id was used for another request; make a new one."
            raise Reused("COMMAND_ID_REUSED", message)
        await store.events.wait_for_replicas(game.id)
        partition = store.keys.partition_of(game.id)
        token = freshness_token(partition, (await store.feeds.head(partition)).position)
        return CommandResult(game, original.commit, token)

    async def _refresh(self, game: CachedGame) -> None:
        invalidated, remote_version = game.invalidated, game.remote_version
        game.invalidated, game.remote_version = False, 0
        try:
            try:
                await self._fold_new_events(game, game.table)
            except HistoryDiverged:
                metrics.LOST_HISTORY.inc()
                log.error("Redis has lost events that it once held.", game_id=game.id)
                await self._fold_new_events(game, None)
        except BaseException:
            game.invalidated |= invalidated
            game.remote_version = max(game.remote_version, remote_version)
            if game.stale:
                game.wake_watchers()  # the other watchers were relying on this read
            raise
        if game.table is not None:
            self._recent[game.id] = game

    async def _fold_new_events(self, game: CachedGame, known: TableState | None) -> None:
        """Folds the events after `known`, or the whole log. A failure leaves `game` unchanged."""
        events, table, commands = self._store.events, known, {}
        pages = fold_after(events, known) if known else fold_log(events, self._catalog, game.id)
        async for steps in pages:
            for stored, _, table in steps:
                commands[stored.event.command_key] = table.version
        commands.pop(b"", None)
        if known is None:
            game.commands = commands
        else:
            game.commands |= commands
        if table is not game.table:
            game.set_head(table)
