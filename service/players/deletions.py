"""The players who were deleted lately, by when their games are to be searched for them."""

from rapsheet.service.core.clock import Clock
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

# When a deleted player's games are searched again. The last outlasts any call that was under way,
# such as a join on another replica.
SEARCH_DELAYS_MILLIS = 2000, 8000, 35_000
PURGED = "purged"  # a key that says that the embedded Redis's files hold no erased data

ADD = Script("#!lua flags=allow-oom\nreturn redis.call('SADD', KEYS[1], ARGV[1])")
# ARGV: the player id, then times. A script, because a full Redis must still let players be deleted.
SCHEDULE = Script("""#!lua flags=allow-oom
for i = 2, #ARGV do redis.call('ZADD', KEYS[1], ARGV[i], ARGV[1] .. ' ' .. ARGV[i]) end
""")


class Deletions:
    """Times are Unix milliseconds."""

    def __init__(self, database: Database, keys: Keyspace, clock: Clock) -> None:
        self._clock = clock
        self._database = database
        self._key = keys.shared("deletions")
        self._unarchived = keys.shared("deletions.unarchived")
        self._purged = keys.shared(PURGED)

    async def schedule(self, player_id: str) -> None:
        times = [self._clock.now() + delay for delay in SEARCH_DELAYS_MILLIS]
        await self._database.run(SCHEDULE, [self._key], [player_id, *times])

    async def due(self, after: int, until: int) -> set[str]:
        """The ids of the players who have a time in that span."""
        entries = await self._database.call("ZRANGE", self._key, f"({after}", until, "BYSCORE")
        return {entry.decode().partition(" ")[0] for entry in entries}

    async def forget(self, until: int) -> None:
        await self._database.call("ZREMRANGEBYSCORE", self._key, "-inf", until, durable=False)

    async def request_purge(self) -> None:
        """Has the embedded Redis's files written afresh."""
        await self._database.call("DEL", self._purged)

    async def unarchived(self) -> list[str]:
        """The erased players whose ids the archive has yet to be given."""
        return [each.decode() for each in await self._database.call("SMEMBERS", self._unarchived)]

    async def add_unarchived(self, player_id: str) -> None:
        await self._database.run(ADD, [self._unarchived], [player_id])

    async def drop_unarchived(self, player_id: str) -> None:
        await self._database.call("SREM", self._unarchived, player_id)
