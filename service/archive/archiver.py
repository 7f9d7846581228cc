"""Runs the partitions' archivers: in the background, or once through a backlog."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.service.archive.journal import Journal
from rapsheet.service.archive.partition import PartitionArchiver
from rapsheet.service.core import metrics
from rapsheet.service.core.clock import millis
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.log.archive import ArchiveDamaged, ArchiveUnavailable
from rapsheet.service.log.feeds import FeedDiverged
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.runner import LIVE, checkpoints, installed_projections
from rapsheet.service.store import Store

POLL_SECONDS = 1.0
PROBE_SECONDS = 5
RETRY_SECONDS = 600  # for the games that were left behind
LEASE, LEASE_MILLIS = "archive.lease", 4000


class Archiver:
    def __init__(self, store: Store, seal_key: Ed25519PrivateKey, after_seconds: float) -> None:
        self.stuck: dict[int, str] = {}  # why, for each partition whose feed cannot be archived
        self._store = store
        journal = Journal(store)
        self._partitions = [
            PartitionArchiver(store, journal, seal_key, partition, millis(after_seconds))
            for partition in store.keys.partitions
        ]
        self._models = {p.name: Generation(store, p, LIVE) for p in installed_projections()}
        self._retry_at = 0.0

    @property
    def moved(self) -> int:
        """How many games this archiver has moved."""
        return sum(each.moved for each in self._partitions)

    async def catch_up(self, report: Callable[[], None] = lambda: None) -> None:
        """Archives all that is due now. It takes no lease, and raises at an outage."""
        until = self._store.clock.now()

        async def drain(each: PartitionArchiver) -> bool:
            await each.retry_left_behind()
            while await each.step(until=until):
                report()
            with suppress(FeedDiverged):  # Redis has just lost writes; the next run sees to it
                await each.flush()
            return False

        for each in self._partitions:
            await self._unless_stuck(each.partition, drain(each))

    async def run(self, archiving: bool = True) -> None:
        """Archives while it holds the lease. Without `archiving`, it only monitors the archive."""
        archive, leases, probe_at = self._store.archive, self._store.leases, 0.0
        while True:
            began, pause, leading = time.monotonic(), POLL_SECONDS, False
            try:
                if archive.away or began >= probe_at:
                    await archive.probe()
                    probe_at = began + PROBE_SECONDS
                leading = archiving and await leases.take_or_renew(LEASE, LEASE_MILLIS)
                if leading and await self._pass():
                    # Resting as long as it worked, it takes half of the CPU at most.
                    pause = min(time.monotonic() - began, POLL_SECONDS)
                archive.set_away(None)
            except ArchiveUnavailable as outage:
                archive.set_away(outage.cause)
                if leading:  # the lease runs out, in case another replica can write
                    pause += LEASE_MILLIS / 1000 + POLL_SECONDS
            except Refusal:
                pass  # the monitor reports an outage of Redis
            except Exception as error:  # play must go on, whatever happens here
                metrics.ARCHIVE_FAILURES.inc()
                log.error("The archiver failed; trying again.", exc_info=error)
            overdue = max(each.overdue_millis for each in self._partitions) if leading else 0
            metrics.ARCHIVE_LAG.set(overdue / 1000)
            await asyncio.sleep(pause)

    async def _pass(self) -> bool:
        """One step in each partition. Returns whether more is waiting."""
        if retry := time.monotonic() >= self._retry_at:
            self._retry_at = time.monotonic() + RETRY_SECONDS
        await self._store.archive_binding.renew()
        models, more = (await checkpoints(self._models)).values(), False
        entered = (await self._store.ledger.head()).positions(len(self._partitions)).cursors
        for each in self._partitions:
            cursors = [
                entered[each.partition],
                *[model.cursors[each.partition] for model in models],
            ]
            try:
                if webhooks := await self._store.webhooks[each.partition].position():
                    cursors.append(webhooks.cursor)
                applied = min(cursor.position for cursor in cursors)
                if retry:
                    await each.retry_left_behind()
                more |= await self._unless_stuck(each.partition, each.step(applied))
            except ArchiveUnavailable:
                raise
            except StoreUnavailable:
                continue  # a node that is down holds up its own partitions only
        return more

    async def _unless_stuck(self, partition: int, work: Awaitable[bool]) -> bool:
        try:
            more = await work
        except Unreadable as error:
            advice = "Stop the servers and run `rapsheet reindex`."
            why = error.what if isinstance(error, ArchiveDamaged) else f"{error.message} {advice}"
            if self.stuck.get(partition) != why:
                log.error("A feed cannot be archived.", partition=partition, cause=why)
            metrics.ARCHIVE_FAILURES.inc()
            self.stuck[partition] = why
            return False
        self.stuck.pop(partition, None)
        return more
