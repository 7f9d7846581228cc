"""Monitors Redis: whether it takes writes, how full it is, whether it may evict, and its clock."""

import asyncio
import time
from typing import NamedTuple

from redis.exceptions import AskError, TryAgainError

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.telemetry import gauge, log
from rapsheet.service.locales import text
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.durability import eviction_policy
from rapsheet.service.redis.embedded.control import disk_space
from rapsheet.service.redis.node import WritesPaused

CLOCK_SECONDS = 1
WARNING_SKEW_SECONDS = 2
# Unlike PING, a script that may write is refused by a node that has stopped taking writes. It is
# given a key, because some hosted services refuse a script without one.
PROBE = Script("#!lua\nreturn 1")
# A script with a key, so that every replica asks the same node of a Cluster.
TIME = Script("#!lua flags=no-writes\nreturn redis.call('TIME')")

REDIS_UP = gauge("rapsheet_redis_up", "1 while this server can use Redis.", of_workers="livemin")
WRITES_PAUSED = gauge(
    "rapsheet_writes_paused", "1 while writes wait for a replica of Redis, or for a recovery."
)
REDIS_EVICTING = gauge(
    "rapsheet_redis_evicting",
    "1 while Redis may evict games, which only --durability unchecked allows.",
)
REDIS_MEMORY = gauge(
    "rapsheet_redis_memory_ratio", "The used share of the fullest primary's memory."
)
DISK_USED = gauge("rapsheet_disk_used_ratio", "The used share of the embedded Redis's disk.")
CLOCK_SKEW = gauge(
    "rapsheet_clock_skew_seconds", "Redis's clock minus this machine's. Games go by Redis's."
)


class RedisStatus(NamedTuple):
    memory_share: float = 0  # of the fullest primary
    evicting_policy: str = ""  # a primary's maxmemory-policy, if it can evict games
    pause: str = ""  # why a primary takes no writes for the time being
    full: bool = False  # a primary has reached maxmemory


class RedisMonitor:
    """Logs each change, so that no job need report an outage."""

    def __init__(self, database: Database, settings: CoreSettings) -> None:
        self.redis_up = True
        self._database = database
        self._watermark = settings.memory_watermark
        self._data_dir = None if settings.redis else settings.data_dir.resolve()
        self._status = RedisStatus()
        self._disk_low = False

    def require_room(self) -> None:
        """Refuses new games and guests when memory or disk is low, so that games can finish."""
        if self._disk_low or self._status.memory_share > self._watermark:
            message = text("The store has no room for new games; try later.")
            raise Exhausted("STORE_NEARLY_FULL", message)

    async def check(self) -> None:
        self._check_disk()
        try:
            status = await self.probe()
        except StoreUnavailable as error:
            if self.redis_up:
                log.error("Redis does not answer.", cause=str(error.cause))
            self.redis_up = False
        else:
            if not self.redis_up:
                log.info("Redis answers again.")
            self.redis_up = True
            self._take(status)
        REDIS_UP.set(self.redis_up)

    async def probe(self) -> RedisStatus:
        """Raises unless every primary takes writes, is merely full, or has paused them briefly."""
        database, keys = self._database, self._database.keys
        names = keys.shared("meta"), *map(keys.feed, keys.partitions)
        by_primary = {database.topology.address_of(key): key for key in names}
        full = await asyncio.gather(*map(self._is_full, by_primary.values()))
        nodes = await database.info("memory")
        paused = [node.pause for node in database.primaries if node.paused_seconds > 1]
        return RedisStatus(
            max(map(_memory_share, nodes), default=0),
            eviction_policy(nodes, "allkeys-"),
            str(next(filter(None, paused), "")),
            any(full),
        )

    async def _is_full(self, key: str) -> bool:
        """Tries a write on the key's primary, and raises if that is down."""
        try:
            await self._database.run(PROBE, [key], durable=False)
        except Exhausted:
            return True  # it still serves reads
        except StoreUnavailable as error:
            cause = error.cause
            passing = isinstance(cause, WritesPaused) and not cause.lasting
            if not (passing or isinstance(cause, AskError | TryAgainError)):  # a slot is moving
                raise
        return False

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
        if status.full and not self._status.full:
            log.error("Redis is full: moves are refused until it has more memory or disk space.")
        if status.pause and status.pause != self._status.pause:
            log.error("Writes are paused.", cause=status.pause)
        elif self._status.pause and not status.pause:
            log.info("Writes go on.")
        self._status = status
        WRITES_PAUSED.set(bool(status.pause))
        REDIS_MEMORY.set(status.memory_share)
        REDIS_EVICTING.set(bool(policy))

    def _check_disk(self) -> None:
        if self._data_dir is None or (space := disk_space(self._data_dir)) is None:
            return
        DISK_USED.set(1 - space.free / max(space.total, 1))
        was_low, self._disk_low = self._disk_low, space.free < space.game_reserve
        place = {"data_dir": str(self._data_dir), "free_bytes": space.free}
        if self._disk_low and not was_low:
            log.warning("The disk is nearly full: new games are refused.", **place)
        elif was_low and not self._disk_low:
            log.info("The disk has room for new games again.", **place)


class RedisClock:
    """Keeps a `Clock` in step with Redis's."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.job = Job("clock", self.synchronise, CLOCK_SECONDS)
        self._database = database
        self._clock = clock
        self._skewed = False

    async def synchronise(self) -> None:
        asked_at, key = time.monotonic_ns(), self._database.keys.shared("meta")
        seconds, micros = map(int, await self._database.run(TIME, [key]))
        self._clock.adjust(seconds * 10**9 + micros * 1000, asked_at, time.monotonic_ns())
        skew = (self._clock.now() - self._clock.ahead) / 1000 - time.time()
        CLOCK_SKEW.set(skew)
        was_skewed, self._skewed = self._skewed, abs(skew) > WARNING_SKEW_SECONDS
        if self._skewed and not was_skewed:
            message = "This machine's clock differs from Redis's; going by Redis's."
            log.warning(message, skew_seconds=round(skew))


def _memory_share(node: dict[str, str]) -> float:
    limit = int(node.get("maxmemory", 0)) or int(node.get("total_system_memory", 0))
    # Redis leaves its AOF and replica buffers out when it compares with the limit.
    used = int(node.get("used_memory", 0)) - int(node.get("mem_not_counted_for_evict", 0))
    return min(used / limit, 1) if limit else 0
