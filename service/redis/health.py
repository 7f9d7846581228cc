"""Asks Redis about itself: whether it takes writes, how full it is, and how durable."""

import asyncio

from redis.exceptions import AskError, ResponseError, TryAgainError

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.core.errors import StartupError, StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.redis.connection import parse_info
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.service.redis.monitor import RedisStatus
from rapsheet.service.redis.node import WaitRefused, WritesPaused

# Unlike PING, a script that may write is refused by a node that has stopped taking writes. It is
# given a key, because some hosted services refuse a script without one.
PROBE = Script("#!lua\nreturn 1")


class Health:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = [keys.shared("meta"), *map(keys.feed, keys.partitions)]

    async def probe(self) -> RedisStatus:
        """Raises unless every primary takes writes, is merely full, or has paused them briefly."""
        by_primary = {self._database.topology.address_of(key): key for key in self._keys}
        await asyncio.gather(*map(self._probe_primary, by_primary.values()))
        nodes = await self.info("memory")
        paused = [node.pause for node in self._database.primaries if node.paused_seconds > 1]
        return RedisStatus(
            max(map(_memory_share, nodes), default=0),
            _policy(nodes, "allkeys-"),
            str(next(filter(None, paused), "")),
        )

    async def info(self, section: str) -> list[dict[str, str]]:
        """A section of INFO from each primary; nothing if the command is denied."""
        try:
            return list(map(parse_info, await self._database.on_primaries("INFO", section)))
        except StoreUnavailable as error:
            if isinstance(error.cause, ResponseError):
                return []
            raise

    async def check_settings(self) -> None:
        """Refuses a Redis that can lose writes or evict games, or whose replicas cannot confirm."""
        nodes = await self.info("memory")  # and not CONFIG, which hosted Redis often denies
        for node in self._database.primaries:
            if (pause := node.pause) and pause.lasting:
                raise StartupError(str(pause))
        if policy := _policy(nodes, "allkeys-"):
            raise StartupError(
                f"Redis has maxmemory-policy {policy}, which can evict whole games. "
                "Set it to noeviction."
            )
        if policy := _policy(nodes, "volatile-"):
            log.warning(
                f"Redis has maxmemory-policy {policy}. Games never expire, so they are safe, but "
                "a full Redis can evict leases and restarted deadlines. Prefer noeviction."
            )
        try:
            await self._database.confirm(self._keys[0])
        except StoreUnavailable as error:
            if isinstance(error.cause, WaitRefused):  # missing replicas only pause writes
                raise

    async def _probe_primary(self, key: str) -> None:
        try:
            await self._database.run(PROBE, [key], durable=False)
        except Exhausted:
            pass  # it still serves reads
        except StoreUnavailable as error:
            cause = error.cause
            passing = isinstance(cause, WritesPaused) and not cause.lasting
            if not (passing or isinstance(cause, AskError | TryAgainError)):  # a slot is moving
                raise


def _policy(nodes: list[dict[str, str]], prefix: str) -> str:
    """A node's eviction policy that begins with `prefix`, or ""."""
    policies = (node.get("maxmemory_policy", "") for node in nodes)
    return next((policy for policy in policies if policy.startswith(prefix)), "")


def _memory_share(node: dict[str, str]) -> float:
    limit = int(node.get("maxmemory", 0)) or int(node.get("total_system_memory", 0))
    # Redis leaves its AOF and replica buffers out when it compares with the limit.
    used = int(node.get("used_memory", 0)) - int(node.get("mem_not_counted_for_evict", 0))
    return min(used / limit, 1) if limit else 0
