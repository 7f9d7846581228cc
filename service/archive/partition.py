"""Archives one partition. Its feed is the queue: games go in the order in which they ended."""

import asyncio
import math
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.archive.games import archive_game, finish_time
from rapsheet.service.archive.journal import Journal
from rapsheet.service.core import metrics
from rapsheet.service.core.logging import log
from rapsheet.service.log.archive import ArchiveDamaged
from rapsheet.service.log.feed_segments import SEGMENT_ENTRIES
from rapsheet.service.log.feeds import Cursor, FeedArchived, FeedDiverged
from rapsheet.service.store import Store
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED

SCAN_ENTRIES = 256
GAMES_AT_ONCE = 8
# A game waits this long at most for the feed's readers, so that they need no archive.
READERS_MILLIS = 60_000
# A short segment waits for more entries as long as a game waits, but within these bounds.
LINGER_MILLIS = 3000, 3_600_000


@dataclass
class Ending:
    position: int
    game_id: str
    version: int
    host: str
    time: int | None = None  # read when it is first needed
    head_hash: bytes = b""  # with the time; empty if the game is archived already, or damaged


class PartitionArchiver:
    """All that it remembers can be read again from the feed, so any number may run or die."""

    def __init__(
        self,
        store: Store,
        journal: Journal,
        seal_key: Ed25519PrivateKey,
        partition: int,
        after_millis: int,
    ) -> None:
        self._journal = journal
        self.partition = partition
        self.moved = 0  # games
        self._store = store
        self._seal_key = seal_key
        self._after_millis = after_millis
        self._scanned: Cursor | None = None
        self._endings: deque[Ending] = deque()
        self._handled = 0  # the position of the last ending that has been dealt with
        self._trim_at = math.inf  # when the feed is trimmed up to there, however short the segment

    @property
    def overdue_millis(self) -> int:
        """How long the next game has waited beyond its time."""
        time = self._endings[0].time if self._endings else None
        return max(0, self._store.clock.now() - time - self._after_millis) if time else 0

    async def step(self, applied: float = math.inf, until: int | None = None) -> bool:
        """Does a bounded piece of work, and returns whether more is waiting.

        `applied` is the position that read models, webhooks and the ledger have reached. With
        `until`, it takes only the games that were due by that time.
        """
        try:
            more = await self._scan()
            if due := await self._due(applied, until or self._store.clock.now()):
                await self._archive(due)
            return await self._trim(self._store.clock.now() >= self._trim_at) or more or bool(due)
        except FeedArchived:  # another archiver is ahead
            self._start_again()
            return True
        except FeedDiverged:  # by a rollback or a reindex
            self._start_again()
            await self._require_whole_feed()
            return True

    async def flush(self) -> None:
        """Trims the feed as far as its games have been dealt with, without waiting for more."""
        while await self._trim(short=True):
            pass

    async def retry_left_behind(self) -> None:
        games = self._store.archived_games
        for game_id in await games.left_behind(self.partition):
            if await self._try(game_id):
                await games.drop_left_behind(game_id)

    def _start_again(self) -> None:
        self._scanned, self._handled, self._trim_at = None, 0, math.inf
        self._endings.clear()

    async def _require_whole_feed(self) -> None:
        feeds = self._store.feeds
        try:
            await feeds.read(self.partition, await feeds.archived_up_to(self.partition), 1)
        except FeedDiverged:
            raise Unreadable("a feed that does not go on from its archived part") from None

    async def _scan(self) -> bool:
        """Reads on in the feed if few endings are known. Returns whether there is more to read."""
        if len(self._endings) >= GAMES_AT_ONCE:
            return False
        feeds = self._store.feeds
        after = self._scanned or await feeds.archived_up_to(self.partition)
        entries = await feeds.read_recent(self.partition, after, SCAN_ENTRIES)
        self._scanned = entries[-1].cursor if entries else after
        self._endings += [
            Ending(cursor.position, pointer.game_id, pointer.last_version, pointer.summary.host)
            for cursor, pointer in entries
            if pointer.summary.status == GAME_STATUS_FINISHED
        ]
        return len(entries) == SCAN_ENTRIES

    async def _due(self, applied: float, now: int) -> list[Ending]:
        due = []
        for ending in islice(self._endings, GAMES_AT_ONCE):
            if ending.time is None:
                ending.time, ending.head_hash = await read_ending(
                    self._store, ending.game_id, ending.version
                )
            wait = self._after_millis
            if ending.position > applied:
                wait = max(wait, READERS_MILLIS)
            if now < ending.time + wait:
                break
            due.append(ending)
        return due

    async def _archive(self, due: list[Ending]) -> None:
        async def archive(ending: Ending) -> None:
            if ending.host:
                await self._store.open_games.release(ending.host, ending.game_id)
            await self._try(ending.game_id)

        # An ending that a failover can still undo is not sealed.
        await self._store.events.wait_for_replicas(due[0].game_id)
        if endings := [(e.game_id, e.version, e.head_hash) for e in due if e.head_hash]:
            await self._journal.add(endings)
        for outcome in await asyncio.gather(*map(archive, due), return_exceptions=True):
            if outcome is not None:
                raise outcome
        for _ in due:
            self._handled = self._endings.popleft().position
        shortest, longest = LINGER_MILLIS
        linger = min(max(self._after_millis, shortest), longest)
        self._trim_at = min(self._trim_at, self._store.clock.now() + linger)

    async def _try(self, game_id: str) -> bool:
        """False if the game is damaged. It then stays in Redis, and holds up no other."""
        try:
            moved = await archive_game(self._store, self._seal_key, game_id)
        except Unreadable as error:
            cause = error.what if isinstance(error, ArchiveDamaged) else error.message
            log.error("A game cannot be archived.", game_id=game_id, cause=cause)
            metrics.ARCHIVE_FAILURES.inc()
            return False
        self.moved += moved
        return True

    async def _trim(self, short: bool) -> bool:
        """Moves one segment, if a whole one is ready or a `short` one will do."""
        if not self._handled:
            return False
        feeds, partition = self._store.feeds, self.partition
        ready = self._handled - (await feeds.archived_up_to(partition)).position
        if 0 < ready < SEGMENT_ENTRIES and not short:
            return False
        if await feeds.archive_segment(partition, self._handled):
            return True
        self._handled, self._trim_at = 0, math.inf
        return False


async def read_ending(store: Store, game_id: str, version: int) -> tuple[int, bytes]:
    """When a game in Redis ended, and its head hash. Both are empty for an archived or bad log."""
    with suppress(Unreadable):
        if not await store.archived_games.is_archived(game_id):
            for stored in await store.events.read(game_id, version, 1):
                if time := finish_time(stored.record):
                    return time, stored.record.hash
    return 0, b""
