"""When each partition was last known to be in service, and the outages before that.

A partition is in service while some replica can write to it. One that has never had a game with a
clock keeps no record, and its beats write nothing.
"""

from typing import NamedTuple

from rapsheet.service.core.clock import Clock
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

# It goes by the node's own time, since a beat that waited in a frozen Redis proves nothing about
# the time when it was sent. A full Redis refuses it as it refuses moves, which counts as an outage.
BEAT = Script("""#!lua
local last = redis.call('GET', KEYS[1])
if not last and ARGV[2] == '0' then return {0, 0, {}} end
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local ended = last and now - tonumber(last) > tonumber(ARGV[1])
if ended then
  redis.call('LPUSH', KEYS[2], string.format('%.0f %.0f', last + ARGV[3], now + ARGV[3]))
  redis.call('LTRIM', KEYS[2], 0, 31)
end
redis.call('SET', KEYS[1], string.format('%.0f', now))
return {now + ARGV[3], ended and 1 or 0, redis.call('LRANGE', KEYS[2], 0, -1)}
""")


class Beat(NamedTuple):
    ended_outage: bool
    outages: list[tuple[int, int]]  # the latest 32, each with its start and end


class Uptime:
    def __init__(self, database: Database, keys: Keyspace, clock: Clock) -> None:
        self._clock = clock
        self._database = database
        self._keys = keys

    async def beat(self, partition: int, longest_gap: int, begin: bool) -> Beat:
        """Notes that the partition is in service. With `begin`, even if it has no record yet."""
        names = [self._keys.within(partition, name) for name in ("uptime", "outages")]
        asked_at = self._clock.now()
        now, ended, listed = await self._database.run(
            BEAT, names, [longest_gap, int(begin), self._clock.ahead], durable=False
        )
        # In a Cluster, this node's clock may differ from the one that the replicas share.
        skew = min(max(0, asked_at - now), self._clock.now() - now)
        spans = [each.split() for each in listed]
        return Beat(bool(ended), [(int(start) + skew, int(end) + skew) for start, end in spans])
