"""The archiver. Each feed is its queue: games go in the order in which they ended."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.archive.games import ARCHIVE_FAILURES, Ending, GameArchiver, read_ending
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import cause_of
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import gauge
from rapsheet.service.log.archive import Archive, ArchiveUnavailable
from rapsheet.service.log.archive_binding import ArchiveBinding
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import SEGMENT_ENTRIES, Cursor, FeedDamaged, FeedDiverged
from rapsheet.service.log.follower import Follower
from rapsheet.service.log.pointers import is_ending
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.leases import Lease

SCAN_ENTRIES = 256
GAMES_AT_ONCE = 8
# A game stays in Redis until the feed's readers have passed its ending, or for this long.
READERS_MILLIS = 60_000
# A segment with few entries waits for more: one more --archive-after, within these bounds.
SHORTEST_LINGER_MILLIS, LONGEST_LINGER_MILLIS = 3000, 3_600_000

Reader = Callable[[int], Awaitable[list[Cursor]]]  # gives its cursors in a partition's feed
POLL_SECONDS = 1.0
PROBE_SECONDS = 5
RETRY_SECONDS = 600  # for the games that were left behind
LEASE_SECONDS = 4

ARCHIVE_LAG = gauge(
    "rapsheet_archive_lag_seconds", "How long the next game has waited beyond --archive-after."
)


@dataclass(eq=False)
class PartitionArchiver:
    """Archives one partition. Its state comes from the feed, so several may run, or crash."""

    partition: int
    _games: GameArchiver
    _events: EventStore
    _follower: Follower
    _clock: Clock
    _after_millis: int

    def __post_init__(self) -> None:
        self._scanned = Cursor()
        self._endings: deque[Ending] = deque()
        self._handled = 0  # the position of the last ending that has been dealt with
        self._trim_at = math.inf  # when to trim up to there, even if the segment is short

    @property
    def overdue_millis(self) -> int:
        """How long the next game has waited beyond its time."""
        time = self._endings[0].time if self._endings else None
        return max(0, self._clock.now() - time - self._after_millis) if time else 0

    async def step(self, readers: Sequence[Reader] = (), until: int | None = None) -> bool:
        """Does a bounded piece of work, and returns whether more is waiting.

        With `until`, it takes only the games that were due by that time.
        """
        more = await self._scan()
        if due := await self._due(readers, until or self._clock.now()):
            await self._games.archive(due)
            for _ in due:
                self._handled = self._endings.popleft().position
            linger = min(max(self._after_millis, SHORTEST_LINGER_MILLIS), LONGEST_LINGER_MILLIS)
            self._trim_at = min(self._trim_at, self._clock.now() + linger)
        return await self._trim(self._clock.now() >= self._trim_at) or more or bool(due)

    async def flush(self) -> None:
        """Trims the feed as far as its games have been dealt with, without waiting for more."""
        while await self._trim(short=True):
            pass

    async def _scan(self) -> bool:
        """Reads on in the feed if few endings are known. Returns whether there is more to read."""
        if len(self._endings) >= GAMES_AT_ONCE:
            return False
        archived = await self._follower.feeds.archived_up_to(self.partition)
        if self._scanned.position < archived.position:  # at first, or another archiver is ahead
            self._start_again(archived)
        batch = await self._follower.read(self.partition, self._scanned, SCAN_ENTRIES, safe=False)
        if batch.rewound and self._scanned == archived:
            raise FeedDamaged("a feed that does not go on from its archived part")
        if batch.rewound:
            self._start_again(archived)
            return True
        self._scanned = batch.cursor
        self._endings += [
            Ending(cursor.position, pointer.game_id, pointer.last_version, pointer.summary.host)
            for cursor, pointer in batch.entries
            if is_ending(pointer)
        ]
        return batch.more

    def _start_again(self, after: Cursor) -> None:
        self._scanned, self._handled, self._trim_at = after, 0, math.inf
        self._endings.clear()

    async def _due(self, readers: Sequence[Reader], now: int) -> list[Ending]:
        due = []
        for ending in islice(self._endings, GAMES_AT_ONCE):
            if ending.time is None:
                found = await read_ending(self._events, ending.game_id, ending.version)
                ending.time, ending.head_hash = found
            age = now - ending.time
            if age < self._after_millis:
                break
            if age < READERS_MILLIS and await self._unread(ending, readers):
                break
            due.append(ending)
        return due

    async def _unread(self, ending: Ending, readers: Sequence[Reader]) -> bool:
        """Whether some reader has not reached the ending. One that fails counts as behind."""
        reads = [read(self.partition) for read in readers]
        found = await asyncio.gather(*reads, return_exceptions=True)
        return any(
            isinstance(cursors, BaseException) or any(c.position < ending.position for c in cursors)
            for cursors in found
        )

    async def _trim(self, short: bool) -> bool:
        """Moves one segment, if a whole one is ready or a `short` one will do."""
        if not self._handled:
            return False
        feeds, partition = self._follower.feeds, self.partition
        ready = self._handled - (await feeds.archived_up_to(partition)).position
        if 0 < ready < SEGMENT_ENTRIES and not short:
            return False
        try:
            if await feeds.archive_segment(partition, self._handled):
                return True
        except FeedDiverged:  # Redis has just lost writes
            self._start_again(Cursor())
        self._handled, self._trim_at = 0, math.inf
        return False


@dataclass(eq=False)
class Archiver:
    """Archives while it holds the lease. If not `archiving`, it only monitors the archive."""

    _database: Database
    _archive: Archive
    games: GameArchiver
    _partitions: Sequence[PartitionArchiver]
    _readers: Sequence[Reader]
    _archiving: bool

    def __post_init__(self) -> None:
        self.job = Job("archiver", self._step, POLL_SECONDS, failures=ARCHIVE_FAILURES)
        self._binding = ArchiveBinding(self._database, self._archive)
        self._lease = Lease(self._database, "archive.lease", LEASE_SECONDS)
        self._probe_at = self._retry_at = 0.0

    async def catch_up(
        self, until: int, report: Callable[[], None] = lambda: None
    ) -> dict[int, str]:
        """Archives all that is due by that time. It takes no lease, and raises at an outage.

        Returns why, for each partition whose feed cannot be archived.
        """
        stuck = {}
        for each in self._partitions:
            try:
                await self.games.retry_left_behind(each.partition)
                while await each.step(until=until):
                    report()
                await each.flush()
            except Unreadable as error:
                ARCHIVE_FAILURES.inc()
                stuck[each.partition] = cause_of(error)
        return stuck

    async def _step(self) -> bool:
        leading = False
        try:
            if self._archive.away or time.monotonic() >= self._probe_at:
                await self._archive.probe()
                self._probe_at = time.monotonic() + PROBE_SECONDS
            leading = self._archiving and await self._lease.take()
            more = leading and await self._pass()
        except ArchiveUnavailable as outage:
            self._archive.set_away(outage.cause)
            if leading:  # let the lease run out, in case another replica can write
                await asyncio.sleep(LEASE_SECONDS + POLL_SECONDS)
            return False
        finally:
            overdue = max(each.overdue_millis for each in self._partitions) if leading else 0
            ARCHIVE_LAG.set(overdue / 1000)
        self._archive.set_away(None)
        return more

    async def _pass(self) -> bool:
        """One step in each partition. Returns whether more is waiting."""
        if retry := time.monotonic() >= self._retry_at:
            self._retry_at = time.monotonic() + RETRY_SECONDS
        await self._binding.renew()
        more = False
        for each in self._partitions:
            with self.job.containing(each.partition, but=ArchiveUnavailable):
                if retry:
                    await self.games.retry_left_behind(each.partition)
                more |= await each.step(self._readers)
        return more
