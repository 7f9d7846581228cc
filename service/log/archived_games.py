"""Archived games in Redis. The key of such a game is a string, which holds its object's SHA-256.

That marker keeps the id taken. Code that expects a stream fails on it, and so changes nothing.
"""

from typing import NamedTuple

from rapsheet.domain.audit.archive_format import GameObject, game_name, parse_game
from rapsheet.domain.audit.seal import Seal
from rapsheet.domain.refusal import Unreadable
from rapsheet.service.core.errors import KeyDamaged, StoreUnavailable
from rapsheet.service.log.archive import Archive
from rapsheet.service.redis.database import Database, Script

# KEYS: the game, the partition's totals, its games left behind, its due times.
# ARGV: the version and head hash that were archived, the marker, the object's size, the game id.
# One SET replaces the stream, so not even a torn AOF can leave the game with neither.
REPLACE_BY_MARKER = Script("""#!lua flags=allow-oom
if redis.call('TYPE', KEYS[1]).ok ~= 'stream' then return 0 end
local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not head or head[1] ~= ARGV[1] .. '-0' or head[2][4] ~= ARGV[2] then return 0 end
redis.call('SREM', KEYS[3], ARGV[5])
redis.call('ZREM', KEYS[4], ARGV[5])
redis.call('HINCRBY', KEYS[2], 'games', 1)
redis.call('HINCRBY', KEYS[2], 'bytes', ARGV[4])
redis.call('SET', KEYS[1], ARGV[3])
return 1
""")

TOTALS, LEFT_BEHIND = "archive.totals", "archive.left"


class ArchiveTotals(NamedTuple):
    games: int
    size: int  # of their objects, in bytes


class ArchivedGames:
    def __init__(self, database: Database, archive: Archive) -> None:
        self._database = database
        self._keys = database.keys
        self._archive = archive

    async def read(self, game_id: str) -> GameObject:
        """The archived game. Call it after finding that the game's key is no stream."""
        try:
            marker = await self._database.call("GET", self._keys.game(game_id))
        except KeyDamaged:
            marker = b""
        if marker is None:  # Redis has just lost writes
            raise StoreUnavailable(LookupError(f"The key of game {game_id} is gone."))
        checksum = marker.decode(errors="replace")
        if len(checksum) != 64 or checksum.strip("0123456789abcdef"):
            raise Unreadable("a game whose key holds neither a log nor a marker")
        return await self._archive.read(game_name(game_id, checksum), checksum, parse_game)

    async def is_archived(self, game_id: str) -> bool:
        return bool(await self._database.call("TYPE", self._keys.game(game_id)) == b"string")

    async def replace_by_marker(self, head: Seal, checksum: str, size: int) -> bool:
        """Deletes the game's events from Redis, if its head is still the one that was archived."""
        keys, partition = self._keys, self._keys.partition_of(head.game_id)
        own = keys.within(partition, TOTALS), keys.within(partition, LEFT_BEHIND)
        names = keys.game(head.game_id), *own, keys.due(partition)
        arguments = head.version, head.head_hash, checksum, size, head.game_id
        return bool(await self._database.run(REPLACE_BY_MARKER, names, arguments))

    async def totals(self, partition: int) -> ArchiveTotals:
        key = self._keys.within(partition, TOTALS)
        found = await self._database.call("HMGET", key, "games", "bytes")
        return ArchiveTotals(*[int(value or 0) for value in found])

    async def left_behind(self, partition: int) -> list[str]:
        """The finished games that were still in Redis when their endings left its feed."""
        found = await self._database.call("SMEMBERS", self._keys.within(partition, LEFT_BEHIND))
        return sorted(game_id.decode() for game_id in found)

    async def drop_left_behind(self, game_id: str) -> None:
        key = self._keys.within(self._keys.partition_of(game_id), LEFT_BEHIND)
        await self._database.call("SREM", key, game_id)
