"""The players who were deleted lately, by when their games are to be searched for them."""

from collections.abc import Iterable

from rapsheet.service.store.redis.database import Database, Script
from rapsheet.service.store.redis.keyspace import Keyspace

# ARGV: the player id, then times. A script, because a full Redis must still let players be deleted.
SCHEDULE = Script("""#!lua flags=allow-oom
for i = 2, #ARGV do redis.call('ZADD', KEYS[1], ARGV[i], ARGV[1] .. ' ' .. ARGV[i]) end
""")


class Deletions:
    """Times are Unix milliseconds."""

    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._key = keys.shared("deletions")

    async def schedule(self, player_id: str, times: Iterable[int]) -> None:
        await self._database.run(SCHEDULE, [self._key], [player_id, *times], durable=True)

    async def due(self, after: int, until: int) -> set[str]:
        """The ids of the players who have a time in that span."""
        entries = await self._database.call("ZRANGE", self._key, f"({after}", until, "BYSCORE")
        return {entry.decode().partition(" ")[0] for entry in entries}

    async def forget(self, until: int) -> None:
        await self._database.call("ZREMRANGEBYSCORE", self._key, "-inf", until)
