"""Load, decide, append: the one path by which every game changes."""

from collections.abc import Awaitable, Callable, Iterable
from time import monotonic
from typing import NamedTuple

from prometheus_client import Counter

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal, Reused, Unavailable, Unreadable
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.evolve import fold, table_before
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.core.pacing import Meter, unmetered
from rapsheet.service.core.telemetry import log
from rapsheet.service.games.cache import CachedGame, GameCache, add_checkpoint
from rapsheet.service.games.history import commits_after, fold_steps, table_at
from rapsheet.service.locales import text
from rapsheet.service.log.event_store import EventStore, IdempotencyKey
from rapsheet.service.log.feeds import Feeds
from rapsheet.service.log.follower import LOST_HISTORY
from rapsheet.v1.table_pb2 import GameCreated, GameFinished, GameStarted

ATTEMPTS = 32
COMMAND_EVENTS = 8  # enough to hold most commands

Decide = Callable[[TableState | None], Awaitable[Commit]]

GAMES_CREATED = Counter("rapsheet_games_created", "Games that this server created.", ["game_type"])
GAMES_STARTED = Counter("rapsheet_games_started", "Games that this server started.", ["game_type"])
GAMES_FINISHED = Counter(
    "rapsheet_games_finished", "Games that this server finished.", ["game_type", "reason"]
)
CONFLICTS = Counter(
    "rapsheet_append_conflicts", "Appends that met a newer event. Normal with several replicas."
)
# No failover can undo an older ending: by default, Redis promotes no replica that is so far behind.
UNCONFIRMED_MILLIS = 600_000


class CommandResult(NamedTuple):
    game: CachedGame
    commit: Commit
    freshness_token: str


class GameRepository:
    """Loads games through a cache, and stores commands. `on_commit` is told of each."""

    def __init__(
        self, events: EventStore, feeds: Feeds, cache: GameCache, catalog: Catalog, clock: Clock
    ) -> None:
        self.on_commit: list[Callable[[TableState], None]] = []
        self._events = events
        self._feeds = feeds
        self._cache = cache
        self._catalog = catalog
        self._clock = clock

    async def load(self, game_id: str, meter: Meter = unmetered) -> CachedGame:
        """The game as Redis has it now. Callers who wait together share one read."""
        game = self._cache.get(game_id)
        too_early = game.reads_begun
        async with game.lock:
            if game.last_read <= too_early:
                await self._refresh(game, meter)
        return game

    async def refresh_if_stale(self, game: CachedGame, meter: Meter = unmetered) -> None:
        async with game.lock:
            if game.stale:
                await self._refresh(game, meter)

    async def execute(
        self, game_id: str, decide: Decide, idempotency: IdempotencyKey, meter: Meter
    ) -> CommandResult:
        """Stores the commit that `decide` returns. A retried command gets its original result.

        The cached game is tried first, since the append checks that it is current. A refusal or a
        retry is never appended, so the game is read again before either is answered.
        """
        game = self._cache.get(game_id)
        async with game.lock:
            current = not game.stale and game.epoch == self._events.epoch
            trust_cache = current and idempotency.key not in game.commands
            for _ in range(ATTEMPTS):
                if not trust_cache:
                    await self._refresh(game, meter)
                    if idempotency.key in game.commands:
                        return await self._original_result(game, idempotency, meter)
                try:
                    commit = await decide(game.table)
                except Refusal:
                    if not trust_cache:
                        raise
                else:
                    if result := await self._append(game, commit, idempotency):
                        return result
                trust_cache = False
        raise Unavailable("CONTENDED", text("The game is changing too fast; send this again."))

    async def _append(
        self, game: CachedGame, commit: Commit, idempotency: IdempotencyKey
    ) -> CommandResult | None:
        """None if the game has changed since the commit was decided."""
        if (token := await self._events.append(commit, idempotency)) is None:
            CONFLICTS.inc()
            return None
        _count(commit)
        if idempotency.key:
            game.commands[idempotency.key] = commit.before.version + 1
        if game.watchers:
            self._cache.keep_update(game, commit)
        game.set_head(commit.after)
        self._cache.keep(game)
        for listener in self.on_commit:
            listener(commit.after)
        return CommandResult(game, commit, token)

    async def _original_result(
        self, game: CachedGame, idempotency: IdempotencyKey, meter: Meter
    ) -> CommandResult:
        events, read_at = self._events, monotonic()
        before = await table_at(events, game, game.commands[idempotency.key] - 1, meter)
        original, *_ = await commits_after(events, before, game.head.version, COMMAND_EVENTS, meter)
        if original.idempotency != idempotency:
            message = "That command_id was used for another request; make a new one."
            raise Reused("COMMAND_ID_REUSED", message)
        await events.wait_for_replicas(game.id, read_at)
        return CommandResult(game, original.commit, await self._feeds.fresh_token(game.id))

    async def _refresh(self, game: CachedGame, meter: Meter) -> None:
        """Brings the game up to date, and notices lost events. The caller holds the game's lock."""
        invalidated, remote_version = game.invalidated, game.remote_version
        game.invalidated, game.remote_version = False, 0
        game.reads_begun += 1
        epoch = self._events.epoch
        try:
            try:
                if game.table is not None and game.epoch != epoch:
                    # A Redis that has restarted may have damaged any event, not only the last.
                    await self._events.check_chain(game.id, meter)
                await self._fold_new_events(game, game.table, meter)
            except HistoryDiverged:
                LOST_HISTORY.inc()
                log.error("Redis has lost events that it once held.", game_id=game.id)
                await self._fold_new_events(game, None, meter)
        except BaseException:
            game.invalidated |= invalidated
            game.remote_version = max(game.remote_version, remote_version)
            if game.stale and not game.read_failed:
                game.read_failed = True
                game.wake_watchers()  # they were relying on this read
            raise
        game.epoch, game.last_read, game.read_failed = epoch, game.reads_begun, False
        if game.table is not None:
            self._cache.keep(game)

    async def _fold_new_events(
        self, game: CachedGame, known: TableState | None, meter: Meter
    ) -> None:
        """Folds the events after `known`, or else the whole log."""
        table, commands, read_at = known, dict[bytes, int](), monotonic()
        checkpoints = game.checkpoints[-1:] if known else []
        entries: list[Entry] = []
        first, previous = (known.version + 1, known.head_hash) if known else (1, None)
        async for page in self._events.pages(game.id, first, None, previous, meter):
            table = table or table_before(self._catalog, game.id, page[0].record)
            for version, stored in enumerate(page, table.version + 1):
                commands[stored.command_key] = version
            if game.watchers and table is known:  # the watchers are about to need these events
                steps = fold_steps(table, page)
                table, entries = steps[-1][2], [entry for _, entry, _ in steps]
            else:
                table, entries = fold(table, [stored.record for stored in page]), []
            add_checkpoint(checkpoints, table)
        if table is game.table:
            return
        if table is not None and not table.at_command_end:
            raise Unreadable("a log that ends in the middle of a command")
        if table and table.finished and self._clock.now() - table.time < UNCONFIRMED_MILLIS:
            # The ending opens the seed, so it is shown only once no failover can undo it.
            await self._events.wait_for_replicas(game.id, read_at)
        commands.pop(b"", None)
        if known is None:
            game.commands, game.checkpoints, game.updates = commands, checkpoints, {}
        else:
            game.commands |= commands
            game.checkpoints[-1:] = checkpoints
            if entries and table:
                self._cache.keep_update(game, Commit(known, entries, table))
        game.set_head(table)


def start_counting(game_types: Iterable[str]) -> None:
    """Shows the counters at zero, or Prometheus's `increase` would miss each type's first game."""
    for game_type in game_types:
        GAMES_CREATED.labels(game_type)
        GAMES_STARTED.labels(game_type)


def _count(commit: Commit) -> None:
    if commit.before.version and commit.before.seating.status == commit.after.seating.status:
        return
    game_type = commit.after.config.created.game_type
    for entry in commit.entries:
        match entry.payload:
            case GameCreated():
                GAMES_CREATED.labels(game_type).inc()
            case GameStarted():
                GAMES_STARTED.labels(game_type).inc()
            case GameFinished(result=result):
                GAMES_FINISHED.labels(game_type, result.reason).inc()
