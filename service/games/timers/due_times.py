"""When each unfinished game next needs the server: a bot's turn, a timeout or its expiry."""

from collections.abc import AsyncIterator

from rapsheet.domain.table.state import TableState
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

# A full Redis refuses this script as it refuses moves, so that time counts as an outage.
CLAIM = Script("""#!lua
local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE',
  'LIMIT', 0, ARGV[3], 'WITHSCORES')
for i = 1, #due, 2 do redis.call('ZADD', KEYS[1], ARGV[2], due[i]) end
return due
""")

# Sets a due time, but only if the game is still at the version that it was computed for.
RESCHEDULE = Script("""#!lua
local archived = redis.call('TYPE', KEYS[1]).ok == 'string'
if archived then return redis.call('ZREM', KEYS[2], ARGV[1]) end
local head = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if (head and head[1] or '0-0') ~= ARGV[2] .. '-0' then return 0 end
if ARGV[3] == '' then return redis.call('ZREM', KEYS[2], ARGV[1]) end
redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1])
if ARGV[4] ~= '' then redis.call('SET', KEYS[3], ARGV[2] .. ' ' .. ARGV[3], 'PXAT', ARGV[4]) end
return 1
""")

CLOCK_KEPT_MILLIS = 3_600_000


class DueTimes:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys

    async def claim(self, partition: int, now: int, until: int, count: int) -> dict[str, int]:
        """The due time of each game that is due. Other replicas skip those games `until` then.

        A claim only avoids duplicate work. The append's check makes each action happen once.
        """
        due = await self._database.run(
            CLAIM, [self._keys.due(partition)], [now, until, count], durable=False
        )
        return {due[i].decode(): int(float(due[i + 1])) for i in range(0, len(due), 2)}

    async def set(self, game_id: str, version: int, due: int | None) -> None:
        await self._reschedule(game_id, version, due or "", "")

    async def postpone(self, game_id: str, until: int) -> None:
        key = self._keys.due(self._keys.partition_of(game_id))
        await self._database.call("ZADD", key, "XX", "GT", until, game_id, durable=False)

    async def restart_deadline(self, table: TableState, deadline: int) -> None:
        """Stores a new deadline for the game's current version."""
        await self._reschedule(table.id, table.version, deadline, deadline + CLOCK_KEPT_MILLIS)

    async def restarted_deadline(self, table: TableState) -> int:
        """The deadline that `restart_deadline` stored since the game began to wait, or 0."""
        clock = await self._database.call("GET", self._keys.of("clock", table.id))
        version, deadline = map(int, (clock or b"0 0").split())
        earliest = table.turns.started_version if table.turns else table.version
        return deadline if earliest <= version <= table.version else 0

    async def get(self, game_id: str) -> int | None:
        key = self._keys.due(self._keys.partition_of(game_id))
        time = await self._database.call("ZSCORE", key, game_id)
        return None if time is None else int(float(time))

    async def pending(self, partition: int) -> AsyncIterator[str]:
        """The id of every unfinished game, perhaps more than once."""
        key, cursor = self._keys.due(partition), b"0"
        while True:
            cursor, flat = await self._database.call("ZSCAN", key, cursor, "COUNT", 100)
            for game_id in flat[::2]:
                yield game_id.decode(errors="replace")
            if cursor == b"0":
                return

    async def not_pending(self, partition: int, game_ids: list[str]) -> list[str]:
        """The games without a due time, which are those that are finished or do not exist."""
        times = await self._database.call("ZMSCORE", self._keys.due(partition), *game_ids)
        return [game_id for game_id, time in zip(game_ids, times, strict=True) if time is None]

    async def _reschedule(self, game_id: str, version: int, *times: int | str) -> None:
        keys = self._keys
        names = keys.game(game_id), keys.due(keys.partition_of(game_id)), keys.of("clock", game_id)
        await self._database.run(RESCHEDULE, names, [game_id, version, *times], durable=False)
