"""Keeps an eye on Redis: whether it answers, and how full it is."""

import asyncio
from collections.abc import Awaitable, Callable

from rapsheet.domain.refusal import Exhausted
from rapsheet.service import metrics
from rapsheet.service.logs import log
from rapsheet.service.store.database import Database, StoreUnavailable
from rapsheet.service.store.opening import read_info

CHECK_SECONDS = 0.5
# Unlike PING, a script that may write is refused by a node that has stopped taking writes.
PROBE = "#!lua flags=allow-oom\nreturn 1"


class Monitor:
    def __init__(self, database: Database, watermark: float) -> None:
        self.redis_up = True
        self._database = database
        self._watermark = watermark
        self._memory_share = 0.0

    def require_room(self) -> None:
        """Keeps the memory above the watermark for the games that are running."""
        if self._memory_share > self._watermark:
            raise Exhausted("STORE_NEARLY_FULL", "The store has no room for new games; try later.")

    async def check(self) -> None:
        try:
            await self._database.on_primaries("EVAL", PROBE, 0)
            nodes = await read_info(self._database, "memory")
        except StoreUnavailable as error:
            if self.redis_up:
                log.error("Redis does not answer.", cause=str(error.cause))
            self.redis_up = False
        else:
            if not self.redis_up:
                log.info("Redis answers again.")
            self.redis_up = True
            self._memory_share = max(map(_memory_share, nodes), default=0)
            metrics.REDIS_MEMORY.set(self._memory_share)
        metrics.REDIS_UP.set(self.redis_up)

    async def run(self, report: Callable[[bool], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            was_up = self.redis_up
            await self.check()
            if self.redis_up != was_up:
                await report(self.redis_up)


def _memory_share(node: dict[str, str]) -> float:
    limit = int(node.get("maxmemory", 0)) or int(node.get("total_system_memory", 0))
    # As Redis reckons it: without the buffers of its AOF and replicas.
    used = int(node.get("used_memory", 0)) - int(node.get("mem_not_counted_for_evict", 0))
    return used / limit if limit else 0
