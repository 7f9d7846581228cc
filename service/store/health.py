"""Asks Redis about itself: whether it takes writes, how full it is, and how durable."""

from redis.exceptions import ResponseError

from rapsheet.service.errors import StartupError, StoreUnavailable
from rapsheet.service.store.redis.database import Database
from rapsheet.service.telemetry.logging import log

# Unlike PING, a script that may write is refused by a node that has stopped taking writes.
PROBE = "#!lua flags=allow-oom\nreturn 1"


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def probe(self) -> float:
        """The fullest primary's share of its memory. Raises unless every primary takes writes."""
        await self._database.on_primaries("EVAL", PROBE, 0)
        return max(map(_memory_share, await self.info("memory")), default=0)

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
        """Refuses a Redis that evicts keys, and warns of one that can lose writes.

        It reads INFO where it can, because hosted Redis often denies CONFIG.
        """
        nodes = await self.info("default")
        for node in nodes:
            if (policy := node.get("maxmemory_policy", "noeviction")) != "noeviction":
                raise StartupError(
                    f"Redis has maxmemory-policy {policy}, which can evict whole games. "
                    "Set it to noeviction."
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


def _memory_share(node: dict[str, str]) -> float:
    limit = int(node.get("maxmemory", 0)) or int(node.get("total_system_memory", 0))
    # Redis leaves its AOF and replica buffers out when it compares with the limit.
    used = int(node.get("used_memory", 0)) - int(node.get("mem_not_counted_for_evict", 0))
    return used / limit if limit else 0
