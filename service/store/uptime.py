"""When each partition was last known to be in service, and the outages before that.

A partition is in service while some replica can write to it. One that has never had a game with a
clock keeps no record, and its beats write nothing.
"""

from typing import NamedTuple

from rapsheet.service.store.redis.database import Database, Script
from rapsheet.service.store.redis.keyspace import Keyspace

# A full Redis refuses this script as it refuses moves, so that time counts as an outage.
BEAT = Script("""#!lua
local last, now = redis.call('GET', KEYS[1]), tonumber(ARGV[1])
if not last and ARGV[3] == '0' then return {0, {}} end
local ended = last and now - tonumber(last) > tonumber(ARGV[2])
if ended then
  redis.call('LPUSH', KEYS[2], last .. ' ' .. ARGV[1])
  redis.call('LTRIM', KEYS[2], 0, 31)
end
if not last or now > tonumber(last) then redis.call('SET', KEYS[1], ARGV[1]) end
return {ended and 1 or 0, redis.call('LRANGE', KEYS[2], 0, -1)}
""")


class Beat(NamedTuple):
    ended_outage: bool
    outages: list[tuple[int, int]]  # the latest 32, each with its start and end


class Uptime:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys

    async def beat(self, partition: int, now: int, longest_gap: int, begin: bool) -> Beat:
        """Notes that the partition is in service. With `begin`, even if it has no record yet."""
        names = [self._keys.within(partition, name) for name in ("uptime", "outages")]
        ended, listed = await self._database.run(BEAT, names, [now, longest_gap, int(begin)])
        spans = [each.split() for each in listed]
        return Beat(bool(ended), [(int(start), int(end)) for start, end in spans])
