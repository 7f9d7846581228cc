"""Load, decide, append: the one path by which every game changes."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import NotNow, Refusal, Reused, Unavailable
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.core import metrics
from rapsheet.service.games.cache import CachedGame, GameCache
from rapsheet.service.games.history import commits_after, table_at
from rapsheet.service.games.loader import GameLoader
from rapsheet.service.games.metrics import count_commit
from rapsheet.service.locales import text
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY, Conflict, IdempotencyKey
from rapsheet.service.log.feeds import freshness_token
from rapsheet.service.store import Store

ATTEMPTS = 32
COMMAND_EVENTS = 8  # enough to hold most commands

Decide = Callable[[TableState | None], Awaitable[Commit]]


class CommandResult(NamedTuple):
    game: CachedGame
    commit: Commit
    freshness_token: str


class GameRepository:
    """Loads games through a cache, and stores commands.

    `due_time` says when a game next needs the scheduler. `on_commit` is told of each commit that
    this process stores. `owed` gives a commit that must come before the next command of a game with
    terms, if there is one.
    """

    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        cache: GameCache,
        due_time: Callable[[TableState], int | None],
        on_commit: Callable[[TableState], None],
        owed: Callable[[TableState], Awaitable[Commit | None]],
    ) -> None:
        self._store = store
        self._cache = cache
        self._loader = GameLoader(store, catalog, cache)
        self._due_time = due_time
        self._on_commit = on_commit
        self._owed = owed

    async def load(self, game_id: str) -> CachedGame:
        """The game as Redis has it now. Callers who wait together share one read."""
        game = self._cache.get(game_id)
        too_early = game.reads_begun
        async with game.lock:
            if game.last_read <= too_early:
                await self._loader.refresh(game)
        return game

    async def refresh_if_stale(self, game: CachedGame) -> None:
        async with game.lock:
            if game.stale:
                await self._loader.refresh(game)

    async def execute(
        self, game_id: str, decide: Decide, idempotency: IdempotencyKey = NO_IDEMPOTENCY_KEY
    ) -> CommandResult:
        """Stores the commit that `decide` returns. A retried command gets its original result.

        The cached game is tried first, since the append checks that it is current. A refusal or a
        retry never reaches that check, so each is answered only from a game that was just read.
        """
        game = self._cache.get(game_id)
        async with game.lock:
            trust_cache = (
                not game.stale
                and game.epoch == self._store.connection_epoch
                and idempotency.key not in game.commands
            )
            for _ in range(ATTEMPTS):
                if not trust_cache:
                    await self._loader.refresh(game)
                    if idempotency.key in game.commands:
                        return await self._original_result(game, idempotency)
                table = game.table
                if table and table.seating.terms and (owed := await self._owed(table)):
                    await self._append(game, owed, NO_IDEMPOTENCY_KEY)
                    trust_cache = False
                    continue
                try:
                    commit = await decide(table)
                except Refusal:
                    if not trust_cache:
                        raise
                else:
                    if result := await self._append(game, commit, idempotency):
                        return result
                trust_cache = False
        raise Unavailable("CONTENDED", text("The game is changing too fast; send this again."))

    async def settle(self, game_id: str) -> None:
        """Stores the commit that the game is owed, if any, and no other."""

        async def decide_nothing(_: TableState | None) -> Commit:
            raise NotNow("NOT_DUE", "The game is owed nothing more.")

        with suppress(NotNow):
            await self.execute(game_id, decide_nothing)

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
        count_commit(commit)
        if idempotency.key:
            game.commands[idempotency.key] = commit.before.version + 1
        if game.watchers:
            self._cache.keep_update(game, commit)
        game.set_head(commit.after)
        self._cache.keep(game)
        self._on_commit(commit.after)
        token = freshness_token(self._store.keys.partition_of(game.id), appended.position)
        return CommandResult(game, commit, token)

    async def _original_result(
        self, game: CachedGame, idempotency: IdempotencyKey
    ) -> CommandResult:
        store = self._store
        before = await table_at(store.events, game, game.commands[idempotency.key] - 1)
        original = (await commits_after(store.events, before, game.head.version, COMMAND_EVENTS))[0]
        if original.idempotency != idempotency:
            message = "That command_id was used for another request; make a new one."
            raise Reused("COMMAND_ID_REUSED", message)
        await store.events.wait_for_replicas(game.id)
        partition = store.keys.partition_of(game.id)
        token = freshness_token(partition, (await store.feeds.head(partition)).position)
        return CommandResult(game, original.commit, token)
