"""When each guest's last token expires: the field `expires` of their profile, in Unix seconds."""

import asyncio
from collections.abc import AsyncIterator

from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.key_scan import scan_ids
from rapsheet.service.redis.keyspace import Keyspace

NEVER = 10**12  # for a guest who has played

# A full Redis allows it, since tokens must stay renewable.
EXTEND = Script("""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 0 then return end
local old = tonumber(redis.call('HGET', KEYS[1], 'expires')) or 0
redis.call('HSET', KEYS[1], 'expires', string.format('%d', math.max(old, tonumber(ARGV[1]))))
""")

# KEYS: the profile, the guest's quota of games. A token that was renewed meanwhile saves them.
FORGET = Script("""#!lua flags=allow-oom
local expires = tonumber(redis.call('HGET', KEYS[1], 'expires'))
if not expires or expires > tonumber(ARGV[1]) then return 0 end
redis.call('DEL', KEYS[1], KEYS[2])
return 1
""")


class GuestExpiry:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys

    async def extend(self, player_id: str, expires: int) -> None:
        """It never makes the time earlier, and brings no deleted player back."""
        key = self._keys.of("player", player_id)
        await self._database.run(EXTEND, [key], [expires])

    async def forget(self, player_id: str, expired_by: int) -> bool:
        names = self._keys.of("player", player_id), self._keys.of("hosting", player_id)
        return bool(await self._database.run(FORGET, names, [expired_by]))

    async def guests(self, partition: int) -> AsyncIterator[dict[str, int | None]]:
        """Batches of guests with their times. Release 0.1 recorded none."""

        async def read(player_id: str) -> list[bytes | None]:
            key = self._keys.within(partition, f"player:{player_id}")
            return list(await self._database.call("HMGET", key, "link", "expires"))

        async for ids in scan_ids(self._database, self._keys, partition, "player", "hash"):
            found = zip(ids, await asyncio.gather(*map(read, ids)), strict=True)
            yield {each: int(time) if time else None for each, (link, time) in found if not link}
