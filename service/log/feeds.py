"""Each partition's feed: a pointer to every commit, in the order in which they were stored.

The old parts of a feed are segments in the archive, of which Redis keeps an index.
"""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, Self

from google.protobuf.message import DecodeError

from rapsheet.domain.audit.archive_format import checksum_of, feed_name, pack_feed, parse_feed
from rapsheet.domain.refusal import Unreadable
from rapsheet.service.log.archive import Archive
from rapsheet.service.log.archived_games import LEFT_BEHIND
from rapsheet.service.log.pointers import is_ending
from rapsheet.service.redis.database import Database, Script
from rapsheet.storage.v1.archive_pb2 import ArchivedFeed
from rapsheet.storage.v1.storage_pb2 import FeedPointer

SEGMENT_ENTRIES = 1000  # at most

# KEYS: the feed, its index, the games left behind, then each game that ends in the segment.
# ARGV: the position before the segment, its last one, the digest there, its entry for the index,
#       then those games' ids.
# The digest covers every commit up to it. The segment's last entry stays in Redis too: the append
# counts on from it, and a cursor that has reached it needs no archive.
TRIM = Script("""#!lua flags=allow-oom
local previous = redis.call('ZRANGE', KEYS[2], -1, -1, 'WITHSCORES')[2] or 0
if tonumber(previous) ~= tonumber(ARGV[1]) then return 0 end
local last = redis.call('XRANGE', KEYS[1], ARGV[2], ARGV[2])[1]
if not last or last[2][2] ~= ARGV[3] then return 0 end
for i = 4, #KEYS do
  if redis.call('TYPE', KEYS[i]).ok == 'stream' then redis.call('SADD', KEYS[3], ARGV[i + 1]) end
end
redis.call('ZADD', KEYS[2], ARGV[2], ARGV[4])
redis.call('XTRIM', KEYS[1], 'MINID', ARGV[2])
return 1
""")


class Segment(NamedTuple):
    """An entry of the index, which is a sorted set by `last`."""

    first: int
    last: int
    digest: str  # the feed's, at `last`
    checksum: str

    @classmethod
    def parse(cls, member: bytes) -> Self:
        try:
            first, last, digest, checksum = member.decode().split()
            return cls(int(first), int(last), digest, checksum)
        except ValueError:
            raise Unreadable("an index of feed segments of an unknown form") from None


def index_key(feed_key: str) -> str:
    return f"{feed_key}.segments"


class Cursor(NamedTuple):
    """A position in a feed. The digest covers every commit up to it, which reveals a rollback."""

    position: int = 0
    digest: bytes = b""


class FeedEntry(NamedTuple):
    cursor: Cursor
    pointer: FeedPointer


class FeedDiverged(Exception):
    """The feed no longer holds what a cursor had read: Redis has lost writes."""


class FeedDamaged(Unreadable):
    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.cause = f"{self.message} Stop the servers and run `rapsheet reindex`."


class FeedArchived(Exception):
    """The entries after a cursor have moved to the archive."""

    def __init__(self, segment: Segment) -> None:
        self.segment = segment  # which holds the first of them


def freshness_token(partition: int, position: int) -> str:
    return f"{partition}.{position}"


def not_reached(cursors: Sequence[Cursor], wanted: Mapping[int, int]) -> dict[int, int]:
    """Those of the `wanted` positions, by partition, that a reader at these cursors still lacks."""
    return {partition: n for partition, n in wanted.items() if cursors[partition].position < n}


def commits_behind(heads: Sequence[Cursor], cursors: Sequence[Cursor]) -> int:
    pairs = zip(heads, cursors, strict=True)
    return sum(max(0, head.position - cursor.position) for head, cursor in pairs)


def positions(cursors: Sequence[Cursor]) -> dict[int, int]:
    """Each cursor's position, by partition."""
    return {partition: cursor.position for partition, cursor in enumerate(cursors)}


class Feeds:
    """The current feeds or, with another `name`, the drafts that are to replace them."""

    def __init__(self, database: Database, archive: Archive, name: str = "feed") -> None:
        self.partitions = database.keys.partitions
        self._database = database
        self._archive = archive
        self._names = [database.keys.within(partition, name) for partition in self.partitions]

    async def head(self, partition: int) -> Cursor:
        for entry_id, (_, digest, *_) in await self._newest(partition):
            return Cursor(int(entry_id.partition(b"-")[0]), digest)
        return Cursor()

    async def last(self, partition: int) -> FeedPointer | None:
        entries = await self._newest(partition)
        return FeedPointer.FromString(entries[0][1][3]) if entries else None

    async def heads(self) -> list[Cursor]:
        return await asyncio.gather(*map(self.head, self.partitions))

    async def fresh_token(self, game_id: str) -> str:
        """A freshness token that covers every commit that the game has by now."""
        partition = self._database.keys.partition_of(game_id)
        return freshness_token(partition, (await self.head(partition)).position)

    async def wait_for_replicas(self, partition: int, read_at: float) -> None:
        """Waits until no failover can undo the commits that have been read from this feed."""
        await self._database.confirm(self._names[partition], read_at)

    async def read(self, partition: int, after: Cursor, count: int) -> list[FeedEntry]:
        """The `count` entries after the cursor, or as many as there are; or `FeedDiverged`."""
        found: list[FeedEntry] = []
        while (wanted := count - len(found)) > 0:
            try:
                return found + await self.read_recent(partition, after, wanted)
            except FeedArchived as moved:
                first, last, _, checksum = moved.segment
            name = feed_name(partition, first, last, checksum)
            part = await self._archive.read(name, checksum, parse_feed)
            found += _entries_after(part, after, wanted)
            after = found[-1].cursor
        return found

    async def read_recent(self, partition: int, after: Cursor, count: int) -> list[FeedEntry]:
        """Like `read`, but it raises `FeedArchived` rather than depend on the archive."""
        key, position = self._names[partition], after.position
        limit = count + bool(position)
        entries = await self._database.call("XRANGE", key, position, "+", "COUNT", limit)
        trimmed = entries and entries[0][0] != b"%d-0" % (position or 1)
        if trimmed:
            segment = await self._segment(partition, position + 1, "+inf", "BYSCORE", "LIMIT", 0, 1)
            if segment and segment.first <= position + 1:
                raise FeedArchived(segment)
        if position and (not entries or entries.pop(0)[1][1] != after.digest):
            raise FeedDiverged
        if entries and entries[-1][0] != b"%d-0" % (position + len(entries)):
            raise FeedDamaged("a feed from which entries have been deleted")
        try:
            found = [
                FeedEntry(Cursor(number, digest), FeedPointer.FromString(pointer))
                for number, (_, (_, digest, _, pointer)) in enumerate(entries, start=position + 1)
            ]
        except (DecodeError, ValueError):
            raise FeedDamaged("a feed entry of an unknown form") from None
        if not all(pointer.last_version for _, pointer in found):
            raise FeedDamaged("a feed entry that points to no event")
        return found

    async def archived_up_to(self, partition: int) -> Cursor:
        newest = await self._segment(partition, -1, -1)
        return Cursor(newest.last, newest.digest.encode()) if newest else Cursor()

    async def archive_segment(self, partition: int, up_to: int) -> bool:
        """Moves the oldest entries, none past that position. False if there was none to move."""
        after = await self.archived_up_to(partition)
        if (count := min(SEGMENT_ENTRIES, up_to - after.position)) <= 0:
            return False
        try:
            entries = await self.read_recent(partition, after, count)
        except FeedArchived:  # by another archiver, just now
            return True
        if entries:
            part = ArchivedFeed(
                partition=partition,
                first_position=after.position + 1,
                digests=[after.digest, *[cursor.digest for cursor, _ in entries]],
                commits=[pointer for _, pointer in entries],
            )
            await self._move(self._names[partition], part)
        return bool(entries)

    def _newest(self, partition: int) -> Awaitable[Any]:
        return self._database.call("XREVRANGE", self._names[partition], "+", "-", "COUNT", 1)

    async def _segment(self, partition: int, *query: int | str) -> Segment | None:
        found = await self._database.call("ZRANGE", index_key(self._names[partition]), *query)
        return Segment.parse(found[0]) if found else None

    async def _move(self, feed_key: str, part: ArchivedFeed) -> None:
        """Archives the oldest entries, and then trims them from Redis.

        It trims nothing if another archiver was first, or the feed has changed meanwhile.
        """
        data, first = pack_feed(part), part.first_position
        last = first + len(part.commits) - 1
        segment = Segment(first, last, part.digests[-1].decode(), checksum_of(data))
        await self._archive.write(feed_name(part.partition, first, last, segment.checksum), data)
        ended = [c.game_id for c in part.commits if is_ending(c)]
        # Not `keys.game`: a damaged id would lead to another partition, and so to another slot.
        games = [self._database.keys.within(part.partition, f"game:{game_id}") for game_id in ended]
        left_behind = self._database.keys.within(part.partition, LEFT_BEHIND)
        names = feed_key, index_key(feed_key), left_behind, *games
        member = " ".join(map(str, segment))
        await self._database.run(TRIM, names, [first - 1, last, segment.digest, member, *ended])


def _entries_after(part: ArchivedFeed, after: Cursor, count: int) -> list[FeedEntry]:
    """The segment's entries after the cursor. They are copies, since the segment is cached."""
    start = after.position + 1 - part.first_position
    if after.position and part.digests[start] != after.digest:
        raise FeedDiverged
    return [
        FeedEntry(Cursor(part.first_position + n, part.digests[n + 1]), deepcopy(part.commits[n]))
        for n in range(start, min(start + count, len(part.commits)))
    ]
