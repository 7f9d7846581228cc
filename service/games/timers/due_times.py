"""When each unfinished game next needs the server: a bot's turn, a timeout or its expiry."""

import asyncio
from collections.abc import Iterable

from rapsheet.service.redis.database import Database, Script
from rapsheet.v1.game_pb2 import GameSummary

# KEYS: the due times. ARGV: now, the end of the claim, the count.
CLAIM = Script("""#!lua
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE',
  'LIMIT', 0, ARGV[3], 'WITHSCORES')
for i = 1, #due, 2 do redis.call('ZADD', KEYS[1], ARGV[2], due[i]) end
return due
""")

# Sets a due time, but only if the game is still at the version that it was computed for.
# KEYS: the game, the due times. ARGV: the game's id, that version, the time or ''.
RESCHEDULE = Script("""#!lua
local archived = redis.call('TYPE', KEYS[1]).ok == 'string'
if archived then return redis.call('ZREM', KEYS[2], ARGV[1]) end
local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if (head and head[1] or '0-0') ~= ARGV[2] .. '-0' then return 0 end
if ARGV[3] == '' then return redis.call('ZREM', KEYS[2], ARGV[1]) end
redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1])
return 1
""")


class DueTimes:
    def __init__(self, database: Database) -> None:
        self.partitions = database.keys.partitions
        self._database = database
        self._keys = database.keys

    async def claim(self, partition: int, now: int, until: int, count: int) -> dict[str, int]:
        """The due time of each game that is due. Other replicas skip those games `until` then.

        A claim only avoids duplicate work. The append's check makes each action happen once.
        """
        key = self._keys.due(partition)
        due = await self._database.run(CLAIM, [key], [now, until, count], durable=False)
        return {due[i].decode(): int(float(due[i + 1])) for i in range(0, len(due), 2)}

    async def set(self, game_id: str, version: int, due: int | None) -> None:
        names = self._keys.game(game_id), self._key_of(game_id)
        await self._database.run(RESCHEDULE, names, [game_id, version, due or ""], durable=False)

    async def postpone(self, game_id: str, until: int) -> None:
        key = self._key_of(game_id)
        await self._database.call("ZADD", key, "XX", "GT", until, game_id, durable=False)

    async def update_deadlines(self, summaries: Iterable[GameSummary]) -> None:
        """Sets each summary's current deadline. The stored one is from the start of the turn."""
        timed = [g for g in summaries if g.HasField("deadline") and not g.HasField("clock")]
        reads = [self._database.call("ZSCORE", self._key_of(game.id), game.id) for game in timed]
        for game, due in zip(timed, await asyncio.gather(*reads), strict=True):
            if due and float(due) > game.deadline.ToMilliseconds():
                game.deadline.FromMilliseconds(int(float(due)))

    async def pending(self, partition: int) -> list[str]:
        """The id of every unfinished game."""
        key, cursor, found = self._keys.due(partition), None, set()
        while cursor != b"0":
            cursor, flat = await self._database.call("ZSCAN", key, cursor or 0, "COUNT", 1000)
            found.update(flat[::2])
        return [game_id.decode(errors="replace") for game_id in found]

    async def not_pending(self, partition: int, game_ids: list[str]) -> list[str]:
        """The games without a due time, which are those that are finished or do not exist."""
        times = await self._database.call("ZMSCORE", self._keys.due(partition), *game_ids)
        return [game_id for game_id, time in zip(game_ids, times, strict=True) if time is None]

    def _key_of(self, game_id: str) -> str:
        return self._keys.due(self._keys.partition_of(game_id))
