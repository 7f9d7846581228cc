"""The quota of unfinished games that one player hosts."""

import asyncio
from collections import defaultdict
from itertools import compress

from rapsheet.service.core.clock import Clock
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.redis.database import Database, Script

RESERVE = Script("""#!lua
local full = redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[3])
if full and not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
return 1
""")

# A reservation this young may belong to a game whose first event is still on its way.
IN_FLIGHT_MILLIS = 30_000


class OpenGameQuota:
    """Limits a host's unfinished games. Finished ones are removed when the limit is reached."""

    def __init__(self, database: Database, due: DueTimes, clock: Clock) -> None:
        self._clock = clock
        self._database = database
        self._keys = database.keys
        self._due = due

    async def reserve(self, host: str, game_id: str, limit: int) -> bool:
        """Counts the game against the host's quota. False if the host is at the limit."""
        key, now = self._keys.of("hosting", host), self._clock.now()
        if await self._database.run(RESERVE, [key], [game_id, now, limit], durable=False):
            return True
        listed = await self._database.call("ZRANGE", key, 0, -1, "WITHSCORES")
        ages = {listed[i].decode(): now - float(listed[i + 1]) for i in range(0, len(listed), 2)}
        by_partition = defaultdict(list)
        for each in ages:
            by_partition[self._keys.partition_of(each)].append(each)
        found = await asyncio.gather(*[self._due.not_pending(*p) for p in by_partition.items()])
        idle = [each for partition in found for each in partition]
        verdicts = await asyncio.gather(*[self._is_over(each, ages[each]) for each in idle])
        if over := list(compress(idle, verdicts)):
            await self._database.call("ZREM", key, *over, durable=False)
        return bool(await self._database.run(RESERVE, [key], [game_id, now, limit], durable=False))

    async def release(self, host: str, game_id: str) -> None:
        await self._database.call("ZREM", self._keys.of("hosting", host), game_id, durable=False)

    async def _is_over(self, game_id: str, age: float) -> bool:
        """For a game without a due time: whether it has finished, or was never created."""
        key = self._keys.game(game_id)
        return age > IN_FLIGHT_MILLIS or bool(await self._database.call("EXISTS", key))
