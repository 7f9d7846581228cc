"""The outage detector. Every replica beats, and a gap in a partition's beats is an outage.

So one replica's death is none. A partition without unfinished games is not written to.
"""

import re
from functools import partial
from typing import NamedTuple

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.redis.database import Database, Script

BEAT_SECONDS = 0.5
OUTAGE_MILLIS = 2000  # a longer gap between beats
# A shorter gap counts too if this process has just started, or has seen Redis fail. It is stored
# with no length: it restarts the deadlines that have passed, but clocks get no time back.
INTERRUPTION_MILLIS = 750
FRESH_MILLIS = OUTAGE_MILLIS // 2  # so soon after a beat, no outage can have ended
BEAT_ATTEMPTS = 3

# KEYS: the last beat's time, the outages, the due times.
# ARGV: the longest gap that does not count, 1 if a game is being created, `Clock.ahead`.
# It goes by the node's own time, since a beat that waited in a frozen Redis proves nothing about
# the time when it was sent. A full Redis refuses it as it refuses moves, which counts as an outage.
BEAT = Script(f"""#!lua
local in_use = redis.call('EXISTS', KEYS[3]) == 1
if not in_use and ARGV[2] == '0' then return false end
if redis.call('TYPE', KEYS[2]).ok ~= 'list' then redis.call('DEL', KEYS[2]) end
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = tonumber(redis.pcall('GET', KEYS[1]))
local began = last and now - last > {OUTAGE_MILLIS} and last or now
-- Games without any beat are from a store that kept none, so their deadlines restart too.
if in_use and (not last or now - last > tonumber(ARGV[1])) then
  redis.call('LPUSH', KEYS[2], string.format('%.0f %.0f', began + ARGV[3], now + ARGV[3]))
  redis.call('LTRIM', KEYS[2], 0, 31)
end
redis.call('SET', KEYS[1], string.format('%.0f', now))
return {{now + ARGV[3], in_use and now - began or 0, redis.call('LRANGE', KEYS[2], 0, -1)}}
""")
OUTAGE_FORM = re.compile(rb"(\d+) (\d+)")


class Outage(NamedTuple):
    start: int  # in Unix milliseconds
    end: int


class Outages:
    """Keeps each partition's latest 32 outages at hand, so that a move need not ask Redis."""

    def __init__(self, database: Database, clock: Clock) -> None:
        partitions = database.keys.partitions
        self.jobs = [Job("beats", partial(self.beat, p), BEAT_SECONDS, p) for p in partitions]
        self.ended: set[int] = set()  # partitions in which this process has ended an outage
        self._database = database
        self._clock = clock
        self._stored: list[list[bytes]] = [[] for _ in partitions]
        self._outages: list[list[Outage]] = [[] for _ in partitions]
        self._beaten_at = [0 for _ in partitions]
        self._interrupted = set(partitions)

    def of(self, game_id: str) -> list[Outage]:
        """Those of the game's partition as of the last beat, oldest first."""
        return self._outages[self._database.keys.partition_of(game_id)]

    async def refresh(self, game_id: str, is_new: bool = False) -> None:
        """Brings `of` up to date, which usually takes no round trip.

        Call it before storing a game that `is_new`, since an empty partition has no beats.
        """
        partition = self._database.keys.partition_of(game_id)
        for _ in range(BEAT_ATTEMPTS):  # an outage may begin while a slow answer is on its way
            if self._clock.now() - self._beaten_at[partition] < FRESH_MILLIS:
                return
            await self.beat(partition, is_new)

    async def beat(self, partition: int, for_new_game: bool = False) -> None:
        keys, asked_at = self._database.keys, self._clock.now()
        names = [keys.within(partition, name) for name in ("uptime", "outages", "due")]
        gap = INTERRUPTION_MILLIS if partition in self._interrupted else OUTAGE_MILLIS
        arguments = gap, int(for_new_game), self._clock.ahead
        try:
            reply = await self._database.run(BEAT, names, arguments, durable=False)
        except Refusal:
            self._interrupted.add(partition)
            self._beaten_at[partition] = 0
            raise
        self._interrupted.discard(partition)
        if reply is None:
            return
        now, outage_millis, stored = reply
        self._beaten_at[partition] = asked_at
        if outage_millis:
            self.ended.add(partition)
        if stored != self._stored[partition]:
            # In a Cluster, this node's clock may differ from the one that the replicas share.
            skew = min(max(0, asked_at - now), self._clock.now() - now)
            spans = filter(None, map(OUTAGE_FORM.fullmatch, reversed(stored)))
            self._outages[partition] = [Outage(int(s[1]) + skew, int(s[2]) + skew) for s in spans]
            self._stored[partition] = stored
