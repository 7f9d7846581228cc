"""The old parts of a feed, which are in the archive. Redis keeps an index of them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rapsheet.domain.audit.archive_format import checksum_of, feed_name, pack_feed, parse_feed
from rapsheet.domain.refusal import Unreadable
from rapsheet.service.log.archive import Archive
from rapsheet.service.log.archived_games import LEFT_BEHIND
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.storage.v1.archive_pb2 import ArchivedFeed
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED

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


class FeedSegments:
    """Each method takes the key of a feed in the partition: the current one, or a draft."""

    def __init__(self, database: Database, keys: Keyspace, archive: Archive) -> None:
        self._database = database
        self._keys = keys
        self._archive = archive

    async def newest(self, feed_key: str) -> Segment | None:
        return _first(await self._database.call("ZRANGE", index_key(feed_key), -1, -1))

    async def holding(self, feed_key: str, position: int) -> Segment | None:
        query = position, "+inf", "BYSCORE", "LIMIT", 0, 1
        segment = _first(await self._database.call("ZRANGE", index_key(feed_key), *query))
        return segment if segment and segment.first <= position else None

    async def read(self, partition: int, segment: Segment) -> ArchivedFeed:
        name = feed_name(partition, segment.first, segment.last, segment.checksum)
        return await self._archive.read(name, segment.checksum, parse_feed)

    async def move(self, feed_key: str, part: ArchivedFeed) -> None:
        """Archives the oldest entries, and then trims them from Redis.

        It trims nothing if another archiver was first, or the feed has changed meanwhile.
        """
        data, first = pack_feed(part), part.first_position
        last = first + len(part.commits) - 1
        segment = Segment(first, last, part.digests[-1].decode(), checksum_of(data))
        await self._archive.write(feed_name(part.partition, first, last, segment.checksum), data)
        ended = [c.game_id for c in part.commits if c.summary.status == GAME_STATUS_FINISHED]
        # Not `keys.game`: a damaged id would lead to another partition, and so to another slot.
        games = [self._keys.within(part.partition, f"game:{game_id}") for game_id in ended]
        left_behind = self._keys.within(part.partition, LEFT_BEHIND)
        names = feed_key, index_key(feed_key), left_behind, *games
        member = " ".join(map(str, segment))
        await self._database.run(TRIM, names, [first - 1, last, segment.digest, member, *ended])


def _first(members: Sequence[bytes]) -> Segment | None:
    return Segment.parse(members[0]) if members else None
