"""Checks Redis for a rollback whenever one is possible, and lets writes through only after that."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from rapsheet.domain.ledger.notes import BadNote, parse_checkpoint
from rapsheet.domain.refusal import Refusal
from rapsheet.domain.table.state import TableState
from rapsheet.service.archive.journal import Journal
from rapsheet.service.backend import Backend
from rapsheet.service.core.errors import KeyDamaged, StartupError, cause_of
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import log
from rapsheet.service.ledger.kept import KeptCheckpoints
from rapsheet.service.ledger.signer import extends
from rapsheet.service.ledger.store import LedgerDamaged, LedgerHead
from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.service.log.follower import LOST_HISTORY
from rapsheet.service.recovery.recovery import FORGOTTEN, LOST, Recovery
from rapsheet.service.recovery.site import (
    Receipt,
    ReceiptFile,
    Receipts,
    Site,
    SiteState,
    first_lost,
    joined,
)

TICK_SECONDS = 0.1
KEEP_SECONDS = 1
RETRY_SECONDS = 1  # after a recovery that could not go on
# After a restart of Redis, a server that cannot tell whether it is whole waits for one that can.
STRANGER_SECONDS = 2  # if this server remembers nothing of the site
STALE_SECONDS = 30  # if another server has signed more than this one remembers
INTERRUPTED = "A recovery was interrupted."


class Finding(NamedTuple):
    task: str = ""  # for the recovery; empty if none is needed
    evidence: str = ""
    patience: float = 0  # seconds in which another server may prove this one wrong


class RollbackGuard:
    """Compares Redis with what is remembered outside it.

    That is this process's receipts, those in the data directory, the kept checkpoints, and the
    archive's journal.
    """

    def __init__(self, backend: Backend) -> None:
        self.job = Job("recovery", self._step, TICK_SECONDS)
        self.receipts_job = Job("receipts", self._keep_receipts, KEEP_SECONDS)
        self.erasures_job = Job("erasures", self._repeat_erasures, KEEP_SECONDS)
        self._backend = backend
        self._database = backend.database
        self._data_dir = backend.settings.data_dir
        self._site = Site(backend.database)
        self._kept = KeptCheckpoints(backend.archive, backend.settings.data_dir)
        self._journal = Journal(backend.archive, backend.ledger, backend.clock)
        self._look_at = 0.0  # when to look next for a recovery that another server has left
        self._commits: dict[int, TableState] = {}  # this process's last in each partition
        self._written: tuple[str, Receipts] | None = None  # to the file of that origin
        self._tried = asyncio.Event()
        self._has_served = False
        self._checks_wanted, self._checks_done = 1, 0
        self._erasures_wanted, self._erasures_done = 1, 0
        self._archive_missed = False  # it was away when it should have been asked
        self._obstacle = ""  # why the last attempt to recover failed
        self._doubted_since: float | None = None
        backend.database.admitted = set()
        backend.games.on_commit.append(self._on_commit)
        backend.follower.on_reset.append(self._on_reset)

    async def wait_for_first_check(self) -> None:
        """After a long wait the server starts anyway, and serves reads until Redis is admitted."""
        with suppress(TimeoutError):
            async with asyncio.timeout(STALE_SECONDS + 10):
                await self._tried.wait()

    def _on_commit(self, table: TableState) -> None:
        self._commits[self._database.keys.partition_of(table.id)] = table

    def _on_reset(self, partition: int) -> None:
        self._checks_wanted += 1

    async def _step(self) -> None:
        database = self._database
        if self._archive_missed and not self._backend.archive.away:
            self._archive_missed = False
            self._erasures_wanted += 1
            self._checks_wanted += 1
        try:
            if self._checks_wanted > self._checks_done or database.run_ids != database.admitted:
                await self._check()
            if time.monotonic() >= self._look_at:
                self._look_at = time.monotonic() + KEEP_SECONDS
                self._checks_wanted += bool((await self._site.state()).recovering)
        except Exception:
            self._tried.set()
            raise
        if self._doubted_since is None:
            self._tried.set()

    async def _keep_receipts(self) -> None:
        """Writes them to the data directory."""
        origin = self._written[0] if self._written else ""
        with suppress(Refusal):  # a server that stops in an outage has receipts all the same
            origin = (await self._backend.ledger.head()).origin
        if origin and self._has_served and (origin, own := self._own()) != self._written:
            with suppress(OSError):  # the signer reports a folder that cannot be written
                await asyncio.to_thread(ReceiptFile(self._data_dir, origin).keep, own)
                self._written = origin, own

    def _own(self) -> Receipts:
        return {
            partition: Receipt(table.time, table.id, table.version, table.head_hash.hex())
            for partition, table in self._commits.items()
        }

    async def _check(self) -> None:
        """Admits Redis if it is whole, or once it has been recovered."""
        database, site, wanted = self._database, self._site, self._checks_wanted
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
        self._erasures_wanted += runs != database.admitted
        database.admitted, self._has_served, self._doubted_since = runs, True, None
        if state.runs != joined(runs):
            await site.update(runs=joined(runs))
        self._checks_done = wanted

    async def _try_to_recover(self, runs: set[str]) -> None:
        """Recovers, or logs why it cannot. The monitor reports only that writes are paused."""
        try:
            await self._recover(runs)
        except (Refusal, StartupError) as error:
            cause = cause_of(error)
            if cause != self._obstacle:
                log.error("The recovery cannot go on; trying again.", cause=cause)
            self._obstacle = cause
            await asyncio.sleep(RETRY_SECONDS)
            raise
        self._obstacle = ""

    async def _recover(self, runs: set[str]) -> None:
        """Recovers on connections of its own, since the server's take no writes meanwhile."""
        async with self._backend.reconnected() as backend:
            recovery = Recovery(backend)
            async with recovery.exclusive():
                # Another server may have done the work while this one waited for its turn.
                finding = await self._examine(await Site(backend.database).state(), runs)
                if finding.task:
                    if not (self._obstacle and finding.evidence == INTERRUPTED):
                        LOST_HISTORY.inc()
                        log.error("Redis may have been rolled back.", evidence=finding.evidence)
                    report = await recovery.run(finding.task)
                    log.info("The site has been recovered.", **report._asdict())
                else:
                    await recovery.make_exposed_games_casual()

    async def _examine(self, state: SiteState, runs: set[str]) -> Finding:
        if state.recovering:
            return Finding(state.recovering, INTERRUPTED)
        try:
            head = await self._backend.ledger.head()
        except LedgerDamaged:  # nothing is signed then, and `audit` names it
            return Finding()
        on_file = await asyncio.to_thread(ReceiptFile(self._data_dir, head.origin).read)
        receipts = [*self._own().values(), *(on_file or {}).values()]
        # If a server has found Redis whole since its last restart, nothing signed is forgotten.
        vouched = self._has_served or not head.origin or await self._is_same_run(state, runs)
        kept_size = 0 if on_file is not None else None
        try:
            receipts += await self._archived_receipts()
            for checkpoint in await self._kept.read(head.origin):
                kept_size = max(kept_size or 0, checkpoint.size)
                # Read after the checkpoint, so that an honest ledger is not behind it.
                now = await self._backend.ledger.head()
                noticed = state.halted_origin == head.origin or now.origin != head.origin
                if not (noticed or await extends(self._backend.ledger, now, checkpoint)):
                    evidence = f"The ledger lacks its checkpoint of {checkpoint.size} entries."
                    return Finding(LOST, evidence)
        except (ArchiveUnavailable, LedgerDamaged, KeyDamaged) as error:
            if isinstance(error, ArchiveUnavailable):
                if not vouched and on_file is None:
                    raise
                self._backend.archive.set_away(error.cause)
                self._archive_missed = True
            vouched = True  # nothing is signed until those can be read again
        recent = (each for each in receipts if each.unix_millis > state.recovered_at)
        if lost := await first_lost(self._backend.events, recent):
            return Finding(LOST, f"Game {lost.game_id} lacks its event {lost.version}.")
        if vouched or (kept_size is not None and kept_size >= _signed_size(head)):
            return Finding()
        if not (state.runs or head.size):  # nothing can have been signed yet
            return Finding()
        evidence = "Redis has restarted, and no server remembers all that was signed."
        patience = STRANGER_SECONDS if kept_size is None else STALE_SECONDS
        return Finding(FORGOTTEN, evidence, patience)

    async def _archived_receipts(self) -> list[Receipt]:
        if self._backend.archive.away:  # asking it would prolong the pause after a failover
            raise ArchiveUnavailable(OSError("it is away"))
        if not (self._backend.archive.id and (page := await self._journal.newest())):
            return []
        return [Receipt(page.unix_millis, g.game_id, g.version, g.head_hash) for g in page.games]

    async def _is_same_run(self, state: SiteState, runs: set[str]) -> bool:
        """Whether Redis has run without a break since servers last used it."""
        if state.runs:
            return state.runs == joined(runs)
        # Data from before run ids were stored: has this run of Redis taken the newest commit?
        nodes = await self._database.info("server")
        uptime = min((int(node["uptime_in_seconds"]) for node in nodes), default=None)
        times = await asyncio.gather(*map(self._last_commit_time, self._database.keys.partitions))
        now = self._backend.clock.now()
        return uptime is None or not any(times) or max(times) >= now - 1000 * (uptime + 1)

    async def _last_commit_time(self, partition: int) -> int:
        with suppress(KeyDamaged):
            if pointer := await self._backend.feeds.last(partition):
                return await self._backend.events.time_of(pointer.game_id, pointer.last_version)
        return 0

    async def _repeat_erasures(self) -> None:
        """Runs after every restart of Redis, since no check would notice a lost erasure."""
        if (wanted := self._erasures_wanted) > self._erasures_done and self._database.admitted:
            self._archive_missed |= self._backend.archive.away
            await self._backend.erasures.reapply()
            self._erasures_done = wanted
        await self._backend.erasures.flush()


def _signed_size(head: LedgerHead) -> int:
    try:
        return parse_checkpoint(head.signed).size
    except BadNote:
        return 0
