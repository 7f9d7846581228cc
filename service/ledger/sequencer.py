"""The sequencer: takes finished games from the feeds, and enters them in the ledger."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.service.core import metrics
from rapsheet.service.core.logging import log
from rapsheet.service.ledger.endings import (
    MAX_ENDINGS,
    FeedStretch,
    PolledEndings,
    entry_for,
    read_stretch,
)
from rapsheet.service.ledger.store import FeedPositions, LedgerDamaged, LedgerHead
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.log.archive import ArchiveDamaged
from rapsheet.service.log.feeds import Cursor, FeedDiverged
from rapsheet.service.log.follower import FeedPoller
from rapsheet.service.store import Store
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.storage.v1.storage_pb2 import FeedPointer

PAUSE_SECONDS = 0.4
LEASE, LEASE_MILLIS = "ledger.lease", 1500
MAX_COMMITS = 256  # of one partition, in one pass
PARTITION_SECONDS = 1  # for which a pass waits for a partition whose node or archive hangs


class FeedPart(NamedTuple):
    """What one pass takes from one feed."""

    until: Cursor
    entries: list[tuple[int, StoredLedgerEntry]]  # each with its time
    more: bool


def new_origin() -> str:
    return f"rapsheet/{secrets.token_hex(16)}"


class Sequencer:
    """One replica at a time does the work, by a lease. The append's check keeps each entry unique.

    A feed that has lost commits, or that `reindex` has rewritten, is read again from its start.
    """

    def __init__(self, store: Store, poller: FeedPoller, polled: PolledEndings) -> None:
        self._store = store
        self._poller = poller
        self._polled = polled
        self._writer = LedgerWriter(store.ledger, store.ratings, store.slicer)
        self._reads: dict[int, tuple[Cursor, asyncio.Task[FeedPart | None]]] = {}
        self._reported: dict[int | None, str] = {}  # damage, by partition or of the ledger

    async def start(self) -> None:
        """Begins the ledger before the server takes calls, so that earlier games come first."""
        with suppress(Refusal):  # a full Redis stops no server; `run` tries again
            await self._head()

    async def run(self) -> None:
        try:
            while True:
                began, more = time.monotonic(), False
                try:
                    more = await self.step()
                except LedgerDamaged as damage:
                    self._report(None, "No game can be entered in the ledger.", damage.message)
                except Refusal:
                    pass  # the monitor reports an outage of Redis
                except Exception as error:  # play must go on, whatever happens here
                    metrics.LEDGER_FAILURES.inc()
                    log.error("The sequencer failed; trying again.", exc_info=error)
                # With a backlog it rests as long as it worked, to take half the CPU at most.
                worked = min(time.monotonic() - began, PAUSE_SECONDS)
                await asyncio.sleep(worked if more else PAUSE_SECONDS)
        finally:
            for _, read in self._reads.values():
                read.cancel()

    async def step(self) -> bool:
        """Enters one batch. Returns whether more is waiting."""
        heads = list(self._poller.cursors)
        polled = self._polled.take(heads)
        head = await self._head()
        cursors, backlog = head.positions(len(heads))
        lag = sum(max(0, h.position - c.position) for h, c in zip(heads, cursors, strict=True))
        metrics.LEDGER_LAG_COMMITS.set(lag)
        if any(backlog):
            limits = {partition: limit for partition, limit in enumerate(backlog) if limit}
        else:
            limits = {p: each.position for p, each in enumerate(heads) if each != cursors[p]}
        if not limits or not await self._store.leases.take_or_renew(LEASE, LEASE_MILLIS):
            return False

        parts = await self._read_feeds(cursors, limits, {} if any(backlog) else polled)
        after = FeedPositions(
            tuple(parts[p].until if p in parts else cursor for p, cursor in enumerate(cursors)),
            tuple(0 if p in parts and not parts[p].more else n for p, n in enumerate(backlog)),
        )
        # By time, so that games entered again after a lost write tend to keep their order.
        timed = [each for part in parts.values() for each in part.entries]
        entries = [entry for _, entry in sorted(timed, key=lambda e: (e[0], e[1].game_id))]
        if after != (cursors, backlog):
            await self._writer.append(head, entries, after.serialise())
            self._reported.pop(None, None)
        return any(backlog) > any(after.backlog) or any(part.more for part in parts.values())

    async def _head(self) -> LedgerHead:
        ledger = self._store.ledger
        while not (head := await ledger.head()).origin:
            backlog = tuple(each.position for each in await self._store.feeds.heads())
            if head.root or head.feeds:
                raise LedgerDamaged("it has no origin")
            await ledger.begin(new_origin(), FeedPositions((Cursor(),) * len(backlog), backlog))
        return head

    async def _read_feeds(
        self, cursors: tuple[Cursor, ...], limits: dict[int, int], polled: Mapping[int, FeedStretch]
    ) -> dict[int, FeedPart]:
        """A slow read is left running for a later pass, so that it holds up no other partition."""
        reads, begun = self._reads, []
        for partition, limit in limits.items():
            if partition not in reads:
                reading = self._read(partition, cursors[partition], limit, polled.get(partition))
                begun.append(asyncio.create_task(reading))
                reads[partition] = cursors[partition], begun[-1]
        if begun:
            await asyncio.wait(begun, timeout=PARTITION_SECONDS)
        done = {p: reads.pop(p) for p, (_, read) in list(reads.items()) if read.done()}
        parts = {p: read.result() for p, (after, read) in done.items() if after == cursors[p]}
        return {partition: part for partition, part in parts.items() if part}

    async def _read(
        self, partition: int, after: Cursor, limit: int, polled: FeedStretch | None
    ) -> FeedPart | None:
        """The entries after the cursor, up to the position `limit`. None during an outage."""
        try:
            if polled and polled.after == after and len(polled.endings) <= MAX_ENDINGS:
                stretch = polled
            else:
                count = min(max(limit - after.position, 1), MAX_COMMITS)
                await self._store.slicer.next_slice()
                stretch = await read_stretch(self._store, partition, after, count)
            making = [self._entry_for(each, partition, stretch.until) for each in stretch.endings]
            found = await asyncio.gather(*making)
            if stretch.endings:  # an ending that a failover can still undo is not entered
                await self._store.events.wait_for_replicas(stretch.endings[0].game_id)
        except FeedDiverged:
            return FeedPart(Cursor(), [], more=True)
        except Unreadable as error:
            advice = "A damaged feed's games wait for the ledger; run `rapsheet reindex`."
            self._report(partition, advice, error.message)
            return FeedPart(after, [], more=False)
        except LedgerDamaged as damage:
            self._report(partition, "A feed's games cannot be entered.", damage.message)
            return None
        except Refusal:
            return None
        self._reported.pop(partition, None)
        more = after.position < stretch.until.position < limit
        return FeedPart(stretch.until, [each for each in found if each], more)

    async def _entry_for(
        self, ending: FeedPointer, partition: int, until: Cursor
    ) -> tuple[int, StoredLedgerEntry] | None:
        """None for a game that has its entry, or whose log is damaged."""
        store, game_id = self._store, ending.game_id
        await store.slicer.next_slice()
        # Reading a feed again must not fetch every game from the archive.
        entered = [row.entry.version for row in await store.ledger.rows_of(game_id)]
        if ending.last_version in entered and await store.archived_games.is_archived(game_id):
            return None
        try:
            return await entry_for(store, ending)
        except Unreadable as error:
            await store.feeds.read(partition, until, 1)  # which raises if the ending was lost
            cause = error.what if isinstance(error, ArchiveDamaged) else error.message
            advice = "A game is left out of the ledger; mend it and run `rapsheet ledger rescan`."
            log.error(advice, game_id=game_id, cause=cause)
            metrics.LEDGER_FAILURES.inc()
            return None

    def _report(self, partition: int | None, advice: str, cause: str) -> None:
        metrics.LEDGER_FAILURES.inc()
        if self._reported.get(partition) != cause:
            self._reported[partition] = cause
            log.error(advice, partition=partition, cause=cause)
