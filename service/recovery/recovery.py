"""Makes a site safe again after Redis has lost writes, whoever noticed that."""

import asyncio
from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import NamedTuple

from rapsheet.service.archive.restore import Restorer, find_archived_games
from rapsheet.service.backend import Backend
from rapsheet.service.core.pacing import Progress, no_progress
from rapsheet.service.games.timers.referee import Outcome
from rapsheet.service.ledger.signer import last_checkpoint_note, read_ledger_status
from rapsheet.service.recovery.site import Site, joined, remember_origin
from rapsheet.service.redis.leases import Lease
from rapsheet.v1.table_pb2 import NoteRollback

# What a recovery has to do. Redis holds it until it is done, so that any server can finish it.
LOST = "lost"  # writes were lost, and what was signed is remembered
FORGOTTEN = "forgotten"  # more may have been signed than anybody remembers: a new origin too

LEASE_SECONDS = 5
GAMES_AT_ONCE = 16
RESTORED_BETWEEN_RUNS = 1000  # so that Redis need not hold all the games that come back


class RecoveryReport(NamedTuple):
    archived_games: int
    restored_games: int
    casual_games: int
    erased_players: int
    new_origin: str
    failures: dict[str, str]  # why an archived game could not be brought back, by its id


@dataclass(eq=False)
class Recovery:
    """Every step can be repeated. Hold `exclusive` while any runs."""

    _backend: Backend
    _trusted_keys: Collection[bytes] = ()
    _progress: Progress = no_progress

    def __post_init__(self) -> None:
        self._site = Site(self._backend.database)

    def exclusive(self) -> AbstractAsyncContextManager[None]:
        """Waits until no other process is recovering, so that no game gets its event twice."""
        return Lease(self._backend.database, "recovery.lease", LEASE_SECONDS).held()

    async def run(self, task: str, only_if_restored: bool = False) -> RecoveryReport:
        """Runs every step. With `only_if_restored`, games turn casual only if some came back."""
        backend = self._backend
        unfinished = (await self._site.state()).recovering
        task = FORGOTTEN if FORGOTTEN in (task, unfinished) else LOST
        await self._site.update(recovering=task)
        origin = await self._begin_new_origin() if task == FORGOTTEN else ""
        await self._site.update(recovering=LOST)
        archived, restorer = await self._restore_archived_games()
        erased = await backend.erasures.reapply()
        if not (restorer.restored or unfinished) and only_if_restored:
            await self._site.update(recovering="")
            return RecoveryReport(archived, 0, 0, erased, origin, restorer.failures)
        for partition in backend.database.keys.partitions:
            await self._site.add_exposed(await backend.due_times.pending(partition))
        casual = await self.make_exposed_games_casual()
        ledger = await read_ledger_status(backend.ledger, backend.kept_checkpoints)
        await self._site.update(
            recovering="",
            recovered_at=self._backend.clock.now(),
            halted_origin=ledger.origin if ledger.halted else "",
            runs=joined(backend.database.run_ids),
        )
        return RecoveryReport(
            archived, restorer.restored, casual, erased, origin, restorer.failures
        )

    async def make_exposed_games_casual(self) -> int:
        """Returns how many. One that cannot be read here is left to the next server that starts."""
        game_ids, count = await self._site.exposed_games(), 0
        for start in range(0, len(game_ids), GAMES_AT_ONCE):
            some = game_ids[start : start + GAMES_AT_ONCE]
            count += sum(await asyncio.gather(*map(self._make_casual, some)))
            self._progress("Telling unfinished games", start + len(some), len(game_ids))
        return count

    async def _make_casual(self, game_id: str) -> bool:
        outcome = await self._backend.referee.impose(game_id, NoteRollback())
        if outcome is not Outcome.FAILED:
            await self._site.drop_exposed(game_id)
        return outcome is Outcome.STORED

    async def _begin_new_origin(self) -> str:
        backend = self._backend
        status = await read_ledger_status(backend.ledger, backend.kept_checkpoints)
        if not status.origin:
            return ""
        note = last_checkpoint_note(status, await backend.signing_keys.load_seal_key())
        head = await backend.rewriter.start_new_origin(note, self._progress)
        remember_origin(backend.settings, head.origin)
        return head.origin

    async def _restore_archived_games(self) -> tuple[int, Restorer]:
        """Also returns how many games the archive has."""
        backend = self._backend
        seal_key = await backend.signing_keys.load_seal_key()
        trusted = [*self._trusted_keys, *(await backend.signing_keys.public_seal_keys()).values()]
        restorer = Restorer(backend.events, backend.archive, backend.catalog, trusted)
        if not backend.archive.id:
            return 0, restorer
        found = await find_archived_games(backend.archive)
        games, archived_at = list(found.items()), 0
        for start in range(0, len(games), GAMES_AT_ONCE):
            some = games[start : start + GAMES_AT_ONCE]
            await asyncio.gather(*[restorer.restore(*game) for game in some])
            self._progress("Bringing games back from the archive", start + len(some), len(games))
            if restorer.restored >= archived_at + RESTORED_BETWEEN_RUNS:
                archived_at = restorer.restored
                await backend.new_archiver(seal_key).catch_up(backend.clock.now())
        places = backend.journal.places
        await backend.sequencer.enter_in_order(lambda ids: places(found.keys() & ids))
        return len(games), restorer
