"""Monitors Redis for the readiness probes, the room for new games, and eviction."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.core import metrics
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.locales import text
from rapsheet.service.redis.embedded.disk import disk_space

CHECK_SECONDS = 0.5


class RedisStatus(NamedTuple):
    memory_share: float = 0  # of the fullest primary
    evicting_policy: str = ""  # a primary's maxmemory-policy, if it can evict games
    pause: str = ""  # why a primary takes no writes for the time being


class RedisMonitor:
    """`probe` raises `StoreUnavailable` while Redis cannot be used."""

    def __init__(self, probe: Callable[[], Awaitable[RedisStatus]], settings: CoreSettings) -> None:
        self.redis_up = True
        self._probe = probe
        self._watermark = settings.memory_watermark
        self._data_dir = None if settings.redis else settings.data_dir.resolve()
        self._status = RedisStatus()
        self._disk_low = False

    def require_room(self) -> None:
        """Refuses new games and guests when memory or disk is low, so that games can finish."""
        if self._disk_low or self._status.memory_share > self._watermark:
            raise Exhausted(
                "STORE_NEARLY_FULL", text("The store has no room for new games; try later.")
            )

    async def check(self) -> None:
        self._check_disk()
        try:
            status = await self._probe()
        except StoreUnavailable as error:
            if self.redis_up:
                log.error("Redis does not answer.", cause=str(error.cause))
            self.redis_up = False
        else:
            if not self.redis_up:
                log.info("Redis answers again.")
            self.redis_up = True
            self._take(status)
        metrics.REDIS_UP.set(self.redis_up)

    async def run(self, report: Callable[[bool], Awaitable[None]]) -> None:
        """Reports whether Redis is up: at once, and then at each change."""
        while True:
            await report(reported := self.redis_up)
            while self.redis_up == reported:
                await asyncio.sleep(CHECK_SECONDS)
                await self.check()

    def _take(self, status: RedisStatus) -> None:
        policy, before = status.evicting_policy, self._status.evicting_policy
        if policy and policy != before:
            log.error(
                f"Redis now has maxmemory-policy {policy}, which can evict whole games. "
                "Set it to noeviction."
            )
        elif before and not policy:
            log.info("Redis can no longer evict games.")
        if status.memory_share > self._watermark >= self._status.memory_share:
            log.warning(
                "Redis's memory is above --memory-watermark: new games are refused. Give it more, "
                "or move finished games out with --archive and `rapsheet archive run`.",
                memory_share=round(status.memory_share, 3),
            )
        if status.pause and status.pause != self._status.pause:
            log.error("Writes are paused.", cause=status.pause)
        elif self._status.pause and not status.pause:
            log.info("Writes go on.")
        self._status = status
        metrics.WRITES_PAUSED.set(bool(status.pause))
        metrics.REDIS_MEMORY.set(status.memory_share)
        metrics.REDIS_EVICTING.set(bool(policy))

    def _check_disk(self) -> None:
        if self._data_dir is None or (space := disk_space(self._data_dir)) is None:
            return
        metrics.DISK_USED.set(1 - space.free / max(space.total, 1))
        was_low, self._disk_low = self._disk_low, space.free < space.game_reserve
        place = {"data_dir": str(self._data_dir), "free_bytes": space.free}
        if self._disk_low and not was_low:
            log.warning("The disk is nearly full: new games are refused.", **place)
        elif was_low and not self._disk_low:
            log.info("The disk has room for new games again.", **place)
