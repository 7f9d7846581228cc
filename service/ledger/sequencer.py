"""The sequencer: takes finished games from the feeds, and enters them in the ledger."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prometheus_client import Counter

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.core.errors import cause_of
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.pacing import TimeSlicer
from rapsheet.service.core.telemetry import gauge, log
from rapsheet.service.ledger.endings import COMMITS_AT_ONCE, Endings, TimedEntry, by_time
from rapsheet.service.ledger.ratings import RatingsStore
from rapsheet.service.ledger.store import (
    FeedPositions,
    LedgerDamaged,
    LedgerHead,
    LedgerStore,
    random_origin,
)
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.log.archived_games import ArchivedGames
from rapsheet.service.log.feeds import Cursor, FeedEntry, commits_behind
from rapsheet.service.log.follower import Follower
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.leases import Lease
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry

PAUSE_SECONDS = 0.4
LEASE_SECONDS = 1.5
PARTITION_SECONDS = 1  # for which a pass waits for a partition whose node or archive hangs
ENTRIES_AT_ONCE = 32
LEFT_OUT = "A game is left out of the ledger; mend it and run `rapsheet ledger rescan`."

Places = Sequence[Mapping[str, int]]  # games' indexes under each earlier origin, the oldest first

LEDGER_LAG_COMMITS = gauge(
    "rapsheet_ledger_lag_commits", "Commits that the ledger has yet to read."
)
LEDGER_FAILURES = Counter(
    "rapsheet_ledger_failures", "Failures to enter a game in the ledger, because data is damaged."
)


class FeedPart(NamedTuple):
    """What one pass takes from one feed."""

    until: Cursor
    entries: list[TimedEntry]
    more: bool


@dataclass(eq=False)
class Sequencer:
    """One replica at a time does the work, by a lease. The append's check keeps each entry unique.

    A feed that has lost commits, or that `reindex` has rewritten, is read again from its start.
    """

    _database: Database
    _follower: Follower
    _endings: Endings
    _archived: ArchivedGames
    _slicer: TimeSlicer

    def __post_init__(self) -> None:
        self.job = Job("sequencer", self.step, PAUSE_SECONDS, failures=LEDGER_FAILURES)
        self._ledger = LedgerStore(self._database)
        ratings = RatingsStore(self._database, self._ledger.keys)
        self._writer = LedgerWriter(self._ledger, ratings, self._slicer)
        self._lease = Lease(self._database, "ledger.lease", LEASE_SECONDS)
        self._reads: dict[int, tuple[Cursor, asyncio.Task[FeedPart | None]]] = {}

    async def begin(self) -> LedgerHead:
        """Begins the ledger if there is none. The games that have ended by then are its backlog."""
        while not (head := await self._ledger.head()).origin:
            backlog = tuple(each.position for each in await self._follower.feeds.heads())
            if head.root or head.feeds:
                raise LedgerDamaged("it has no origin")
            positions = FeedPositions((Cursor(),) * len(backlog), backlog)
            await self._ledger.begin(random_origin(), positions)
        return head

    async def step(self) -> bool:
        """Enters one batch. Returns whether more is waiting."""
        heads, head = list(self._follower.heads), await self.begin()
        cursors, backlog = head.positions(len(heads))
        LEDGER_LAG_COMMITS.set(commits_behind(heads, cursors))
        if any(backlog):
            limits = {partition: limit for partition, limit in enumerate(backlog) if limit}
        else:
            limits = {p: each.position for p, each in enumerate(heads) if each != cursors[p]}
        if not limits or not await self._lease.take():
            return False
        parts = await self._read_feeds(cursors, limits)
        after = FeedPositions(
            tuple(parts[p].until if p in parts else cursor for p, cursor in enumerate(cursors)),
            tuple(0 if p in parts and not parts[p].more else n for p, n in enumerate(backlog)),
        )
        if after != (cursors, backlog):
            entries = by_time(each for part in parts.values() for each in part.entries)
            await self._writer.append(head, entries, after.serialise())
        backlog_ended = any(backlog) and not any(after.backlog)
        return backlog_ended or any(part.more for part in parts.values())

    async def enter_in_order(self, find_places: Callable[[set[str]], Awaitable[Places]]) -> None:
        """Enters every finished game that the ledger lacks, in the order that they once had.

        It is for the games that have come back from the archive. `step` then passes over them.
        """
        if not (head := await self._ledger.head()).origin:
            return
        starts = enumerate(head.positions(len(self._follower.heads)).cursors)
        entries = by_time([each for at in starts for each in await self._endings.unentered(*at)])
        entries = in_old_order(entries, await find_places({entry.game_id for entry in entries}))
        for start in range(0, len(entries), ENTRIES_AT_ONCE):
            some = entries[start : start + ENTRIES_AT_ONCE]
            while not await self._writer.append(head, some, head.feeds):
                head = await self._ledger.head()
            head = await self._ledger.head()

    async def _read_feeds(
        self, cursors: tuple[Cursor, ...], limits: dict[int, int]
    ) -> dict[int, FeedPart]:
        """A slow read is left running for a later pass, so that it holds up no other partition."""
        reads, begun = self._reads, []
        for partition in limits.keys() - reads.keys():
            reading = self._read(partition, cursors[partition], limits[partition])
            begun.append(self.job.spawn(reading))
            reads[partition] = cursors[partition], begun[-1]
        if begun:
            await asyncio.wait(begun, timeout=PARTITION_SECONDS)
        done = {p: reads.pop(p) for p, (_, read) in list(reads.items()) if read.done()}
        parts = {p: read.result() for p, (after, read) in done.items() if after == cursors[p]}
        return {partition: part for partition, part in parts.items() if part}

    async def _read(self, partition: int, after: Cursor, limit: int) -> FeedPart | None:
        """The entries after the cursor, up to the position `limit`. None if it must try again."""
        part = None
        with self.job.containing(partition):
            try:
                part = await self._read_part(partition, after, limit)
            except Unreadable:
                part = FeedPart(after, [], more=False)  # so that a backlog does not wait for it
                raise
        return part

    async def _read_part(self, partition: int, after: Cursor, limit: int) -> FeedPart:
        if (count := min(max(limit - after.position, 1), COMMITS_AT_ONCE)) == COMMITS_AT_ONCE:
            await self._slicer.next_slice()
        batch = await self._endings.read(partition, after, count)
        found = await asyncio.gather(*[self._entry_for(partition, each) for each in batch.entries])
        more = batch.rewound or after.position < batch.cursor.position < limit
        return FeedPart(batch.cursor, [each for each in found if each], more)

    async def _entry_for(self, partition: int, ending: FeedEntry) -> TimedEntry | None:
        """None for a game that has its entry, or whose log is damaged."""
        game_id, version = ending.pointer.game_id, ending.pointer.last_version
        await self._slicer.next_slice()
        # Reading a feed again must not fetch every game from the archive.
        entered = [row.entry.version for row in await self._ledger.rows_of(game_id)]
        if version in entered and await self._archived.is_archived(game_id):
            return None
        try:
            return await self._endings.entry_for(ending.pointer)
        except Unreadable as error:
            # If Redis has only just lost the ending, the next pass finds the feed rewound.
            if not (await self._follower.read(partition, ending.cursor, 1)).rewound:
                log.error(LEFT_OUT, game_id=game_id, cause=cause_of(error))
                LEDGER_FAILURES.inc()
            return None


def in_old_order(entries: list[StoredLedgerEntry], places: Places) -> list[StoredLedgerEntry]:
    """Sorts the games whose old indexes are known by those. The other games keep their places."""
    for indexes in places:
        slots = [slot for slot, entry in enumerate(entries) if entry.game_id in indexes]
        known = sorted((entries[slot] for slot in slots), key=lambda e: indexes[e.game_id])
        for slot, entry in zip(slots, known, strict=True):
            entries[slot] = entry
    return entries
