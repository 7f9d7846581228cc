"""Keeps `service/core/clock.py` in step with Redis's clock."""

import asyncio
import time
from contextlib import suppress

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core import metrics
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.logging import log
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

# A script with a key, so that every replica asks the same node of a Cluster.
TIME = Script("#!lua flags=no-writes\nreturn redis.call('TIME')")
SYNC_SECONDS = 1
WARNING_SKEW_SECONDS = 2


class RedisClock:
    def __init__(self, database: Database, keys: Keyspace, clock: Clock) -> None:
        self._clock = clock
        self._database = database
        self._key = keys.shared("meta")
        self._skewed = False

    async def synchronise(self) -> None:
        asked_at = time.monotonic_ns()
        seconds, micros = map(int, await self._database.run(TIME, [self._key]))
        self._clock.adjust(seconds * 10**9 + micros * 1000, asked_at, time.monotonic_ns())
        skew = (self._clock.now() - self._clock.ahead) / 1000 - time.time()
        metrics.CLOCK_SKEW.set(skew)
        was_skewed, self._skewed = self._skewed, abs(skew) > WARNING_SKEW_SECONDS
        if self._skewed and not was_skewed:
            message = "This machine's clock differs from Redis's; going by Redis's."
            log.warning(message, skew_seconds=round(skew))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SYNC_SECONDS)
            with suppress(Refusal):  # the monitor reports an outage
                await self.synchronise()
