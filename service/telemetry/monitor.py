"""Monitors Redis for the readiness probes and the memory watermark."""

import asyncio
from collections.abc import Awaitable, Callable

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.errors import StoreUnavailable
from rapsheet.service.telemetry import metrics
from rapsheet.service.telemetry.logging import log

CHECK_SECONDS = 0.5


class RedisMonitor:
    """`probe` returns Redis's share of its memory, or raises `StoreUnavailable`."""

    def __init__(self, probe: Callable[[], Awaitable[float]], watermark: float) -> None:
        self.redis_up = True
        self._probe = probe
        self._watermark = watermark
        self._memory_share = 0.0

    def require_room(self) -> None:
        """Refuses new games and guests above the watermark, so that running games can finish."""
        if self._memory_share > self._watermark:
            raise Exhausted("STORE_NEARLY_FULL", "The store has no room for new games; try later.")

    async def check(self) -> None:
        try:
            self._memory_share = await self._probe()
        except StoreUnavailable as error:
            if self.redis_up:
                log.error("Redis does not answer.", cause=str(error.cause))
            self.redis_up = False
        else:
            if not self.redis_up:
                log.info("Redis answers again.")
            self.redis_up = True
            metrics.REDIS_MEMORY.set(self._memory_share)
        metrics.REDIS_UP.set(self.redis_up)

    async def run(self, report: Callable[[bool], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            was_up = self.redis_up
            await self.check()
            if self.redis_up != was_up:
                await report(self.redis_up)
