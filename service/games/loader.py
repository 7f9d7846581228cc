"""Brings a cached game up to date with Redis, and notices when Redis has lost some of it."""

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.evolve import fold, table_before
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.core import metrics
from rapsheet.service.core.errors import HistoryDiverged
from rapsheet.service.core.logging import log
from rapsheet.service.games.cache import CachedGame, GameCache, add_checkpoint
from rapsheet.service.games.history import fold_steps
from rapsheet.service.store import Store

# Longer than Redis, as shipped, takes a replica for a candidate after it has dropped out.
UNCONFIRMED_MILLIS = 600_000


class GameLoader:
    def __init__(self, store: Store, catalog: Catalog, cache: GameCache) -> None:
        self._store = store
        self._catalog = catalog
        self._cache = cache

    async def refresh(self, game: CachedGame) -> None:
        """The caller holds the game's lock. A failure leaves the game as it was."""
        invalidated, remote_version = game.invalidated, game.remote_version
        game.invalidated, game.remote_version = False, 0
        game.reads_begun += 1
        epoch = self._store.connection_epoch
        try:
            try:
                if game.table is not None and game.epoch != epoch:
                    # A Redis that has restarted may have damaged any event, not only the last.
                    await self._store.events.check_chain(game.id)
                await self._fold_new_events(game, game.table)
            except HistoryDiverged:
                metrics.LOST_HISTORY.inc()
                log.error("Redis has lost events that it once held.", game_id=game.id)
                await self._fold_new_events(game, None)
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

    async def _fold_new_events(self, game: CachedGame, known: TableState | None) -> None:
        """Folds the events after `known`, or else the whole log."""
        table, commands = known, dict[bytes, int]()
        checkpoints = game.checkpoints[-1:] if known else []
        entries: list[Entry] = []
        first, previous = (known.version + 1, known.head_hash) if known else (1, None)
        async for page in self._store.events.pages(game.id, first, None, previous):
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
        if table and table.finished and self._store.clock.now() - table.time < UNCONFIRMED_MILLIS:
            # The ending opens the seed, so it is shown only once no failover can undo it.
            await self._store.events.wait_for_replicas(game.id)
        commands.pop(b"", None)
        if known is None:
            game.commands, game.checkpoints, game.updates = commands, checkpoints, {}
        else:
            game.commands |= commands
            game.checkpoints[-1:] = checkpoints
            if entries and table:
                self._cache.keep_update(game, Commit(known, entries, table))
        game.set_head(table)
