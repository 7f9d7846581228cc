"""Asks Redis about itself: whether it takes writes, how full it is, and how durable."""

import asyncio

from redis.exceptions import AskError, ResponseError, TryAgainError

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.errors import StartupError, StoreUnavailable
from rapsheet.service.store.redis.database import Database, Script
from rapsheet.service.store.redis.keyspace import Keyspace
from rapsheet.service.telemetry.logging import log
from rapsheet.service.telemetry.monitor import RedisStatus

# Unlike PING, a script that may write is refused by a node that has stopped taking writes. It is
# given a key, because some hosted services refuse a script without one.
PROBE = Script("#!lua\nreturn 1")


class Health:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = [keys.shared("meta"), *map(keys.feed, keys.partitions)]

    async def probe(self) -> RedisStatus:
        """Raises unless every primary takes writes, or is merely full."""
        by_primary = {self._database.topology.address_of(key): key for key in self._keys}
        await asyncio.gather(*map(self._probe_primary, by_primary.values()))
        nodes = await self.info("memory")
        return RedisStatus(max(map(_memory_share, nodes), default=0), _policy(nodes, "allkeys-"))

    async def info(self, section: str) -> list[dict[str, str]]:
        """A section of INFO from each primary; nothing if the command is denied."""
        try:
            texts = await self._database.on_primaries("INFO", section)
        except StoreUnavailable as error:
            if isinstance(error.cause, ResponseError):
                return []
            raise
        lines = [[line.partition(":") for line in text.decode().splitlines()] for text in texts]
        return [{name: value for name, _, value in node} for node in lines]

    async def check_durability(self) -> None:
        """Refuses a Redis that can evict games, and warns of one that can lose writes.

        It reads INFO where it can, because hosted Redis often denies CONFIG.
        """
        nodes = await self.info("default")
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
        wanted = self._database.wait_replicas
        if any(int(node.get("connected_slaves", wanted)) < wanted for node in nodes):
            log.warning(
                f"Redis has fewer replicas than --wait-replicas {wanted}: writes will fail."
            )
        if any(node.get("aof_enabled") == "0" for node in nodes):
            log.warning("Redis has no AOF: a crash loses games. Set appendonly yes.")
            return
        try:
            replies = await self._database.on_primaries("CONFIG", "GET", "appendfsync")
        except StoreUnavailable:
            replies = []
        if not nodes or not replies or not all(replies):
            log.warning("Redis denies CONFIG or INFO: how durable it is, is unknown.")
        elif any(reply[1] != b"always" for reply in replies):
            log.warning("Redis lacks appendfsync always: a power cut can lose acknowledged moves.")

    async def _probe_primary(self, key: str) -> None:
        try:
            await self._database.run(PROBE, [key])
        except Exhausted:
            pass  # it still serves reads
        except StoreUnavailable as error:
            if not isinstance(error.cause, AskError | TryAgainError):  # only that slot is moving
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
