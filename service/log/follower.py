"""Follows the feeds for a whole process: polls them once, and serves every reader from that.

It polls because one blocking read cannot span a Cluster's slots, and one poll finds many commits.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

from prometheus_client import Counter

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import log
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import (
    Cursor,
    FeedArchived,
    FeedDiverged,
    FeedEntry,
    Feeds,
    commits_behind,
)
from rapsheet.storage.v1.storage_pb2 import FeedPointer

POLL_ENTRIES = 1000
SHORTEST_PAUSE, LONGEST_PAUSE = 0.002, 0.1
REMEMBERED_ENTRIES = 4096
RECHECK_SECONDS = 2  # a job looks this often even at a feed that has not moved

LOST_HISTORY = Counter("rapsheet_lost_history", "Times that Redis was found to have lost writes.")
DAMAGED_FEEDS = Counter(
    "rapsheet_damaged_feed_reads", "Reads of a damaged feed entry. Run `rapsheet reindex`."
)


class Batch(NamedTuple):
    entries: list[FeedEntry]
    cursor: Cursor  # to read on from
    more: bool
    # The feed no longer leads through the reader's cursor: Redis has lost commits, or `reindex`
    # has rewritten it. The batch is empty then, and its cursor is the feed's start.
    rewound: bool = False


class Lag(NamedTuple):
    commits: int = 0
    since: int = 0  # the time of the oldest of them, in Unix milliseconds; 0 if that is not known

    def seconds(self, now: int) -> float:
        return max(0, now - (self.since or now)) / 1000


class Follower:
    """Readers that must miss nothing store a cursor and call `read`, usually in one of its `jobs`.

    Others only listen. `on_commit` is told of each commit, and returns whether a caller was waiting
    for it. `on_reset` is told of a partition in which commits may have been lost or skipped.
    """

    def __init__(self, feeds: Feeds, events: EventStore) -> None:
        self.feeds = feeds
        self.heads = [Cursor() for _ in feeds.partitions]  # as last polled
        self.on_commit: list[Callable[[FeedPointer], bool | None]] = []
        self.on_reset: list[Callable[[int], None]] = []
        self.polls = [
            Job("poller", partial(self._poll, p), LONGEST_PAUSE, p) for p in feeds.partitions
        ]
        self._events = events
        self._epochs: dict[int, int] = {}  # of the connection that each partition was polled on
        self._waking: list[list[Job]] = [[] for _ in feeds.partitions]
        # Each polled entry, by the cursor before it. A cursor's digest tells histories apart.
        self._remembered: dict[tuple[int, Cursor], FeedEntry] = {}

    def jobs(self, name: str, step: Callable[[int], Awaitable[bool]]) -> list[Job]:
        """A job for each partition, which calls `step` with its number when its feed has moved."""
        for partition, jobs in enumerate(self._waking):
            jobs.append(Job(name, partial(step, partition), RECHECK_SECONDS, partition))
        return [jobs[-1] for jobs in self._waking]

    async def read(self, partition: int, after: Cursor, count: int, safe: bool = True) -> Batch:
        """Up to `count` commits after the cursor. If `safe`, no failover can undo them any more."""
        entries, cursor, read_at = list[FeedEntry](), after, monotonic()
        while len(entries) < count - 1 and (entry := self._remembered.get((partition, cursor))):
            entries.append(entry)
            cursor = entry.cursor
        try:  # reading on from there also shows that Redis still has what was remembered
            entries += await self.feeds.read(partition, cursor, count - len(entries))
        except FeedDiverged:
            if cursor == after:
                return Batch([], Cursor(), more=True, rewound=True)
            self._remembered.clear()
            return await self.read(partition, after, count, safe)
        if entries and safe:
            await self.feeds.wait_for_replicas(partition, read_at)
        return Batch(entries, entries[-1].cursor if entries else after, len(entries) == count)

    async def lag(self, partition: int, after: Cursor) -> Lag:
        """How far a reader at this cursor is behind."""
        if (head := await self.feeds.head(partition)) == after:
            return Lag()
        since = 0
        with suppress(Unreadable):  # the poll reports a damaged feed
            batch = await self.read(partition, after, 1, safe=False)
            if batch.rewound:
                batch, after = await self.read(partition, Cursor(), 1, safe=False), Cursor()
            for _, pointer in batch.entries:
                since = await self._events.time_of(pointer.game_id, pointer.first_version)
        return Lag(commits_behind([head], [after]), since)

    async def _poll(self, partition: int) -> bool:
        entries = await self._read_new(partition)
        if self._epochs.get(partition) != self._events.epoch:
            self._epochs[partition] = self._events.epoch
            for reset in self.on_reset:
                reset(partition)
        if len(self._remembered) > REMEMBERED_ENTRIES:
            self._remembered.clear()
        awaited = False
        for entry in entries:
            self._remembered[partition, self.heads[partition]] = entry
            self.heads[partition] = entry.cursor
            for listener in self.on_commit:
                awaited = listener(entry.pointer) or awaited
        for job in self._waking[partition] if entries else ():
            job.wake()
        # A watcher that had to wait for the poll gets no hints, so poll faster for a while.
        poll = self.polls[partition]
        poll.pause = SHORTEST_PAUSE if awaited else min(poll.pause * 1.5, LONGEST_PAUSE)
        return len(entries) == POLL_ENTRIES

    async def _read_new(self, partition: int) -> list[FeedEntry]:
        """Skips to the head at first, and whenever it cannot read on. Listeners are then reset."""
        try:
            if partition in self._epochs:
                return await self.feeds.read_recent(partition, self.heads[partition], POLL_ENTRIES)
        except FeedArchived:
            pass  # this process fell far behind, and must not wait for the archive
        except FeedDiverged:
            LOST_HISTORY.inc()
            log.error("Redis has lost commits that it once held.", partition=partition)
        except Unreadable as error:
            DAMAGED_FEEDS.inc()
            advice = "A feed is damaged; stop the servers and run `rapsheet reindex`."
            log.error(advice, partition=partition, cause=error.message)
        self._epochs.pop(partition, None)
        self.heads[partition] = await self.feeds.head(partition)
        return []
