"""The players who wait for a quick match, on all replicas. A player has one seek at most.

Each has a ticket, and then either waits, is matched or has withdrawn. The ticket outlasts the seek
by `KEPT_MILLIS`, so that a stream learns what became of it, even after reconnecting.
"""

from collections.abc import Sequence
from enum import Enum

from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script
from rapsheet.storage.v1.ledger_pb2 import StoredMatch, StoredSeek

POOL_BYTES = 16
ALIVE_MILLIS = 2000  # a seek that its replica has not renewed for so long is not matched
KEPT_MILLIS = 60_000

# All scripts' KEYS, each by player: tickets, waiting seeks, matches, and times of renewal.

# ARGV: the time, 1 if these seeks are new, then each one's player, ticket and bytes.
# Returns each one's match, or a `SeekState`.
RENEW = Script(f"""#!lua
local states, lapsed = {{}}, tonumber(ARGV[1]) - {ALIVE_MILLIS}
for i = 3, #ARGV, 3 do
  local player, ticket = ARGV[i], redis.call('HGET', KEYS[1], ARGV[i])
  local new = ARGV[2] == '1'
  -- A new seek takes over a match of its pool that the one before has not been told of.
  local takes_over = new and ticket
    and string.sub(ticket, 1, {POOL_BYTES}) == string.sub(ARGV[i + 1], 1, {POOL_BYTES})
    and tonumber(redis.call('ZSCORE', KEYS[4], player) or 0) > lapsed
  local state = (ticket == ARGV[i + 1] or takes_over) and redis.call('HGET', KEYS[3], player) or 0
  if state == '' and new then state = 0 end  -- it was dropped, and tries again
  if state == '' then
    state = 2
  elseif state ~= 0 then
    redis.call('HSET', KEYS[1], player, ARGV[i + 1])
    redis.call('ZADD', KEYS[4], lapsed - {ALIVE_MILLIS}, player)  -- which marks it as told
  elseif ticket and ticket ~= ARGV[i + 1] and not new then
    state = 1
  else
    redis.call('HSET', KEYS[1], player, ARGV[i + 1])
    redis.call('HSET', KEYS[2], player, ARGV[i + 2])
    redis.call('HDEL', KEYS[3], player)
    redis.call('ZADD', KEYS[4], ARGV[1], player)
  end
  states[#states + 1] = state
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, {KEPT_MILLIS}) end
return states
""")

# ARGV: a player and a ticket.
WITHDRAW = Script("""#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then redis.call('HDEL', KEYS[2], ARGV[1]) end
""")

# ARGV: the time before which a ticket is forgotten, and that before which a seek is not alive.
WAITING = Script("""#!lua flags=allow-oom
for _, player in ipairs(redis.call('ZRANGE', KEYS[4], 0, ARGV[1], 'BYSCORE', 'LIMIT', 0, 1000)) do
  for i = 1, 3 do redis.call('HDEL', KEYS[i], player) end
  redis.call('ZREM', KEYS[4], player)
end
local all, alive = redis.call('HGETALL', KEYS[2]), {}
for i = 1, #all, 2 do
  if tonumber(redis.call('ZSCORE', KEYS[4], all[i]) or 0) >= tonumber(ARGV[2]) then
    alive[#alive + 1] = all[i + 1]
  end
end
return alive
""")

# ARGV: the match, then each player and their ticket. All are taken, or none.
CLAIM = Script(f"""#!lua
for i = 2, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[i]) ~= ARGV[i + 1] then return 0 end
  if redis.call('HEXISTS', KEYS[2], ARGV[i]) == 0 then return 0 end
end
for i = 2, #ARGV, 2 do
  redis.call('HDEL', KEYS[2], ARGV[i])
  redis.call('HSET', KEYS[3], ARGV[i], ARGV[1])
end
redis.call('PEXPIRE', KEYS[3], {KEPT_MILLIS})
return 1
""")


class SeekState(Enum):
    WAITING = 0
    REPLACED = 1  # by a newer seek of the same player
    NO_ROOM = 2


class Seeks:
    def __init__(self, database: Database) -> None:
        self._database = database
        names = "tickets", "waiting", "matches", "renewed"
        self._keys = [database.keys.shared(f"{{seeks}}:{name}") for name in names]

    async def renew(
        self, seeks: Sequence[StoredSeek], now: int, new: bool = False
    ) -> list[SeekState | StoredMatch]:
        """What has become of each seek. A `new` one replaces its player's earlier seek."""
        arguments: list[Argument] = [now, int(new)]
        for seek in seeks:
            arguments += seek.player_id, seek.ticket, seek.SerializeToString()
        found = await self._database.run(RENEW, self._keys, arguments, durable=False)
        return [SeekState(s) if isinstance(s, int) else StoredMatch.FromString(s) for s in found]

    async def withdraw(self, seek: StoredSeek) -> None:
        await self._database.run(WITHDRAW, self._keys, [seek.player_id, seek.ticket], durable=False)

    async def waiting(self, now: int) -> list[StoredSeek]:
        times = now - KEPT_MILLIS, now - ALIVE_MILLIS
        found = await self._database.run(WAITING, self._keys, times, durable=False)
        return list(map(StoredSeek.FromString, found))

    async def drop(self, seek: StoredSeek) -> bool:
        """Ends a seek as `NO_ROOM`, which is stored as an empty match."""
        return await self.claim([seek], StoredMatch())

    async def claim(self, group: Sequence[StoredSeek], match: StoredMatch) -> bool:
        """False if one of them no longer waits."""
        arguments: list[Argument] = [match.SerializeToString()]
        for seek in group:
            arguments += seek.player_id, seek.ticket
        return bool(await self._database.run(CLAIM, self._keys, arguments))
