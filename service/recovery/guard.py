"""Checks Redis for a rollback whenever one is possible, and lets writes through only after that."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.ledger.notes import BadNote, parse_checkpoint
from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.domain.table.state import TableState
from rapsheet.service.archive.journal import Journal
from rapsheet.service.core import metrics
from rapsheet.service.core.errors import StartupError, StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.ledger.kept import KeptCheckpoints
from rapsheet.service.ledger.signer import extends
from rapsheet.service.ledger.store import LedgerDamaged, LedgerHead
from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.service.players.erasures import Erasures
from rapsheet.service.recovery.receipts import Receipt, ReceiptFile, Receipts, first_lost
from rapsheet.service.recovery.recovery import FORGOTTEN, LOST, Recovery
from rapsheet.service.redis.connect import open_store
from rapsheet.service.redis.site import SiteState, joined
from rapsheet.service.store import Store
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.envelope_pb2 import Envelope

TICK_SECONDS = 0.1
KEEP_SECONDS = 1  # between two writes of the receipts
RETRY_SECONDS = 1  # after a recovery that could not go on
# How long a server that cannot vouch for a restarted Redis waits for one that can: if it has no
# memory of this site, and if its memory shows that another server has signed more.
STRANGER_SECONDS, STALE_SECONDS = 2, 30
INTERRUPTED = "A recovery was interrupted."


class Finding(NamedTuple):
    task: str = ""  # for the recovery; empty if none is needed
    evidence: str = ""
    patience: float = 0  # seconds in which another server may prove this one wrong


class RollbackGuard:
    """Holds Redis against what is remembered outside it.

    That is this process's receipts, those in the data directory, the kept checkpoints, and the
    archive's journal. It is a `FeedListener`.
    """

    def __init__(
        self, settings: CoreSettings, store: Store, catalog: Catalog, erasures: Erasures
    ) -> None:
        self._settings = settings
        self._store = store
        self._catalog = catalog
        self._erasures = erasures
        self._kept = KeptCheckpoints(store.archive, settings.data_dir)
        self._journal = Journal(store)
        self._commits: dict[int, TableState] = {}  # this process's last in each partition
        self._written: tuple[str, Receipts] | None = None  # to the file of that origin
        self._tried = asyncio.Event()
        self._has_served = False
        self._checks_wanted, self._checks_done = 1, 0
        self._erasures_due = True
        self._archive_missed = False  # it was away when it should have been asked
        self._obstacle = ""  # why the last attempt to recover failed
        self._doubted_since: float | None = None

    def on_local_commit(self, table: TableState) -> None:
        self._commits[self._store.keys.partition_of(table.id)] = table

    def on_remote_commit(self, pointer: FeedPointer) -> bool:
        return False

    def invalidate(self, partition: int) -> None:
        self._checks_wanted += 1

    async def wait_for_first_check(self) -> None:
        """After a long wait the server starts anyway, and serves reads until Redis is admitted."""
        with suppress(TimeoutError):
            async with asyncio.timeout(STALE_SECONDS + 10):
                await self._tried.wait()

    async def run(self) -> None:
        database, keep_at = self._store.database, 0.0
        database.admitted = database.admitted or set()
        while True:
            if self._archive_missed and not self._store.archive.away:
                self._archive_missed, self._erasures_due = False, True
                self._checks_wanted += 1
            try:
                if self._checks_wanted > self._checks_done or database.run_ids != database.admitted:
                    await self._check()
                if time.monotonic() >= keep_at:
                    keep_at = time.monotonic() + KEEP_SECONDS
                    if (await self._store.site.state()).recovering:
                        self._checks_wanted += 1
                    await self.keep_receipts()
                    await self._see_to_erasures()
                if self._doubted_since is None:
                    self._tried.set()
            except (Refusal, StartupError):  # the monitor reports an outage, and a pause
                self._tried.set()
                await self.keep_receipts()
            await asyncio.sleep(TICK_SECONDS)

    async def keep_receipts(self) -> None:
        """Writes them to the data directory. Call it as the server starts and stops, too."""
        origin = self._written[0] if self._written else ""
        with suppress(Refusal):  # a server that stops in an outage has receipts all the same
            origin = (await self._store.ledger.head()).origin
        if origin and self._has_served and (origin, own := self._own()) != self._written:
            with suppress(OSError):  # which the signer reports, as it keeps its checkpoints there
                await asyncio.to_thread(ReceiptFile(self._settings.data_dir, origin).keep, own)
                self._written = origin, own

    def _own(self) -> Receipts:
        return {
            partition: Receipt(table.time, table.id, table.version, table.head_hash.hex())
            for partition, table in self._commits.items()
        }

    async def _check(self) -> None:
        """Admits Redis if it is whole, or once it has been recovered."""
        database, site = self._store.database, self._store.site
        wanted = self._checks_wanted
        await database.on_primaries("PING")  # which connects, so that each run id is known
        runs, state = database.run_ids, await site.state()
        finding = await self._examine(state, runs)
        if finding.task:
            database.admitted = set()
            self._doubted_since = self._doubted_since or time.monotonic()
            if time.monotonic() - self._doubted_since < finding.patience:
                return
        if finding.task or (runs != database.admitted and await site.exposed_games()):
            await self._try_to_recover(runs)
        self._erasures_due |= runs != database.admitted
        database.admitted, self._has_served, self._doubted_since = runs, True, None
        if state.runs != joined(runs):
            await site.update(runs=joined(runs))
        self._checks_done = wanted

    async def _try_to_recover(self, runs: set[str]) -> None:
        """Logs what is in the way, since the pause of writes does not say."""
        try:
            await self._recover(runs)
        except (Refusal, StartupError) as error:
            cause = str(error.cause if isinstance(error, StoreUnavailable) else error)
            if cause != self._obstacle:
                log.error("The recovery cannot go on; trying again.", cause=cause)
            self._obstacle = cause
            await asyncio.sleep(RETRY_SECONDS)
            raise
        self._obstacle = ""

    async def _recover(self, runs: set[str]) -> None:
        """It has connections of its own, since the server's take no writes meanwhile."""
        async with open_store(self._store.url, self._settings, clock=self._store.clock) as store:
            recovery = Recovery(self._settings, store, self._catalog)
            async with recovery.exclusive():
                # Another server may have done the work while this one waited for its turn.
                finding = await self._examine(await store.site.state(), runs)
                if finding.task:
                    if not (self._obstacle and finding.evidence == INTERRUPTED):
                        metrics.LOST_HISTORY.inc()
                        log.error("Redis may have been rolled back.", evidence=finding.evidence)
                    report = await recovery.run(finding.task)
                    log.info("The site has been recovered.", **report._asdict())
                else:
                    await recovery.make_exposed_games_casual()

    async def _examine(self, state: SiteState, runs: set[str]) -> Finding:
        if state.recovering:
            return Finding(state.recovering, INTERRUPTED)
        try:
            head = await self._store.ledger.head()
        except LedgerDamaged:  # nothing is signed then, and `audit` names it
            return Finding()
        on_file = await asyncio.to_thread(ReceiptFile(self._settings.data_dir, head.origin).read)
        receipts = [*self._own().values(), *(on_file or {}).values()]
        # What another server has found whole since Redis's last restart needs no second opinion.
        vouched = self._has_served or not head.origin or await self._is_same_run(state, runs)
        kept_size = 0 if on_file is not None else None
        try:
            receipts += await self._archived_receipts()
            for checkpoint in await self._kept.read(head.origin):
                kept_size = max(kept_size or 0, checkpoint.size)
                # Read after the checkpoint, so that an honest ledger is not behind it.
                now = await self._store.ledger.head()
                noticed = state.halted_origin == head.origin or now.origin != head.origin
                if not (noticed or await extends(self._store.ledger, now, checkpoint)):
                    evidence = f"The ledger lacks its checkpoint of {checkpoint.size} entries."
                    return Finding(LOST, evidence)
        except (ArchiveUnavailable, LedgerDamaged) as error:
            if isinstance(error, ArchiveUnavailable):
                if not vouched and on_file is None:
                    raise
                self._store.archive.set_away(error.cause)
                self._archive_missed = True
            vouched = True  # nothing is signed until those can be read again
        recent = (each for each in receipts if each.unix_millis > state.recovered_at)
        if lost := await first_lost(self._store, recent):
            return Finding(LOST, f"Game {lost.game_id} lacks its event {lost.version}.")
        if vouched or (kept_size is not None and kept_size >= _signed_size(head)):
            return Finding()
        if not (state.runs or head.size):  # older data kept nothing until a game had ended
            return Finding()
        evidence = "Redis has restarted, and no server remembers all that was signed."
        return Finding(
            FORGOTTEN, evidence, STRANGER_SECONDS if kept_size is None else STALE_SECONDS
        )

    async def _archived_receipts(self) -> list[Receipt]:
        if self._store.archive.away:  # asking it would prolong the pause after a failover
            raise ArchiveUnavailable(OSError("it is away"))
        if not (self._store.archive.id and (page := await self._journal.newest())):
            return []
        return [Receipt(page.unix_millis, g.game_id, g.version, g.head_hash) for g in page.games]

    async def _is_same_run(self, state: SiteState, runs: set[str]) -> bool:
        """Whether Redis has run without a break since servers last used it."""
        if state.runs:
            return state.runs == joined(runs)
        # Data from before run ids were stored: has this run of Redis taken the newest commit?
        nodes = await self._store.health.info("server")
        uptime = min((int(node["uptime_in_seconds"]) for node in nodes), default=None)
        times = await asyncio.gather(*map(self._last_commit_time, self._store.keys.partitions))
        return (
            uptime is None
            or not any(times)
            or max(times) >= self._store.clock.now() - 1000 * (uptime + 1)
        )

    async def _last_commit_time(self, partition: int) -> int:
        with suppress(Unreadable):
            if pointer := await self._store.feeds.last(partition):
                for each in await self._store.events.read(pointer.game_id, pointer.last_version, 1):
                    return Envelope.FromString(each.record.public).unix_millis
        return 0

    async def _see_to_erasures(self) -> None:
        """Repeats them after every restart of Redis: the loss of an erasure alone shows nowhere."""
        if self._erasures_due and self._store.database.admitted:
            self._archive_missed |= self._store.archive.away
            await self._erasures.reapply()
            self._erasures_due = False
        await self._erasures.flush()


def _signed_size(head: LedgerHead) -> int:
    try:
        return parse_checkpoint(head.signed).size
    except BadNote:
        return 0
