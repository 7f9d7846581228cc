"""Makes a site safe again after Redis has lost writes, whoever noticed that."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import NotNow, Refusal, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.archive.archiver import Archiver
from rapsheet.service.archive.journal import Journal
from rapsheet.service.archive.restore import Restorer, find_archived_games
from rapsheet.service.core.logging import log
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.games.cache import GameCache
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.games.timers.outages import Outages
from rapsheet.service.ledger.reentry import enter_in_order
from rapsheet.service.ledger.rewrite import start_new_origin
from rapsheet.service.ledger.status import last_checkpoint_note, read_ledger_status
from rapsheet.service.players.erasures import Erasures
from rapsheet.service.players.keyring import load_seal_key
from rapsheet.service.recovery.receipts import ReceiptFile
from rapsheet.service.redis.site import joined
from rapsheet.service.store import Store
from rapsheet.v1.table_pb2 import NoteRollback

# What a recovery has to do. Redis holds it until it is done, so that any server can finish it.
LOST = "lost"  # writes were lost, and what was signed is remembered
FORGOTTEN = "forgotten"  # more may have been signed than anybody remembers: a new origin too

LEASE, LEASE_MILLIS = "recovery.lease", 5000
GAMES_AT_ONCE = 16
RESTORED_BETWEEN_RUNS = 1000  # so that Redis need not hold all the games that come back

Progress = Callable[[str, int, int], None]  # is told a step's name, and how much is done of what


class RecoveryReport(NamedTuple):
    archived_games: int
    restored_games: int
    casual_games: int
    erased_players: int
    new_origin: str
    failures: dict[str, str]  # why an archived game could not be brought back, by its id


class Recovery:
    """Every step can be repeated. Hold `exclusive` while any runs."""

    def __init__(
        self,
        settings: CoreSettings,
        store: Store,
        catalog: Catalog,
        trusted_keys: Collection[bytes] = (),
        progress: Progress = lambda *_: None,
    ) -> None:
        self._settings = settings
        self._store = store
        self._catalog = catalog
        self._trusted_keys = trusted_keys
        self._progress = progress
        self._due_time = Deadlines(settings, store.due_times, store.clock).due_time
        outages = Outages(store, lambda game_id: self._games.settle(game_id))
        self._games: GameRepository = GameRepository(
            store, catalog, GameCache(GAMES_AT_ONCE), self._due_time, lambda _: None, outages.owed
        )

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[None]:
        """Waits until no other process is recovering, so that no game is told twice."""
        leases = self._store.leases

        async def renew() -> None:
            while True:
                await asyncio.sleep(LEASE_MILLIS / 4000)
                with suppress(Refusal):
                    await leases.take_or_renew(LEASE, LEASE_MILLIS)

        while not await leases.take_or_renew(LEASE, LEASE_MILLIS):
            await asyncio.sleep(0.1)
        renewing = asyncio.create_task(renew())
        try:
            yield
        finally:
            renewing.cancel()
            with suppress(Refusal):
                await leases.take_or_renew(LEASE, 1)

    async def run(self, task: str, only_if_restored: bool = False) -> RecoveryReport:
        """With `only_if_restored`, no game becomes casual unless the archive shows a loss."""
        store, data_dir = self._store, self._settings.data_dir
        unfinished = (await store.site.state()).recovering
        task = FORGOTTEN if FORGOTTEN in (task, unfinished) else LOST
        await store.site.update(recovering=task)
        origin = await self._begin_new_origin() if task == FORGOTTEN else ""
        await store.site.update(recovering=LOST)
        archived, restorer = await self._restore_archived_games()
        erased = await Erasures(store, data_dir).reapply()
        if not (restorer.restored or unfinished) and only_if_restored:
            await store.site.update(recovering="")
            return RecoveryReport(archived, 0, 0, erased, origin, restorer.failures)
        for partition in store.keys.partitions:
            await store.site.add_exposed(
                {each async for each in store.due_times.pending(partition)}
            )
        casual = await self.make_exposed_games_casual()
        ledger = await read_ledger_status(store, data_dir)
        await store.site.update(
            recovering="",
            recovered_at=self._store.clock.now(),
            halted_origin=ledger.origin if ledger.halted else "",
            runs=joined(store.database.run_ids),
        )
        return RecoveryReport(
            archived, restorer.restored, casual, erased, origin, restorer.failures
        )

    async def make_exposed_games_casual(self) -> int:
        """Returns how many. One that cannot be read here is left to the next server that starts."""
        game_ids, count = await self._store.site.exposed_games(), 0
        for start in range(0, len(game_ids), GAMES_AT_ONCE):
            some = game_ids[start : start + GAMES_AT_ONCE]
            count += sum(await asyncio.gather(*map(self._make_casual, some)))
            self._progress("Telling unfinished games", start + len(some), len(game_ids))
        return count

    async def _make_casual(self, game_id: str) -> bool:
        async def decide_note(table: TableState | None) -> Commit:
            if table is None:
                raise NotNow("NOT_DUE", "The game is gone.")
            return decide(table, SERVER, NoteRollback(), self._store.clock.now())

        try:
            await self._games.execute(game_id, decide_note)
        except Unreadable:
            return False
        except NotNow:  # it is over
            await self._store.site.drop_exposed(game_id)
            return False
        except Refusal:
            raise
        except Exception as error:  # one game's faulty rules must not hold up the others
            log.error("A game cannot be made casual.", game_id=game_id, exc_info=error)
            return False
        await self._store.site.drop_exposed(game_id)
        return True

    async def _begin_new_origin(self) -> str:
        store, settings = self._store, self._settings
        status = await read_ledger_status(store, settings.data_dir)
        if not status.origin:
            return ""
        note = last_checkpoint_note(status, await load_seal_key(store, settings))
        head = await start_new_origin(
            store, note, lambda *counts: self._progress("Beginning a new origin", *counts)
        )
        remember_origin(settings, head.origin)
        return head.origin

    async def _restore_archived_games(self) -> tuple[int, Restorer]:
        """Also returns how many games the archive has."""
        store, settings = self._store, self._settings
        seal_key = await load_seal_key(store, settings)
        trusted = [*self._trusted_keys, *(await store.signing_keys.public_seal_keys()).values()]
        restorer = Restorer(store, self._catalog, self._due_time, trusted)
        if not store.archive.id:
            return 0, restorer
        found = await find_archived_games(store)
        games, archived_at = list(found.items()), 0
        for start in range(0, len(games), GAMES_AT_ONCE):
            some = games[start : start + GAMES_AT_ONCE]
            await asyncio.gather(*[restorer.restore(*game) for game in some])
            self._progress("Bringing games back from the archive", start + len(some), len(games))
            if restorer.restored >= archived_at + RESTORED_BETWEEN_RUNS:
                archived_at = restorer.restored
                await Archiver(store, seal_key, settings.archive_after).catch_up()
        await enter_in_order(store, lambda ids: Journal(store).places(found.keys() & ids))
        return len(games), restorer


def remember_origin(settings: CoreSettings, origin: str) -> None:
    """Tells the servers of this data directory that nothing was signed under a new origin yet."""
    if not settings.redis or "data_dir" in settings.model_fields_set:
        with suppress(OSError):
            ReceiptFile(settings.data_dir, origin).keep({})
