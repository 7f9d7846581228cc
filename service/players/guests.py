"""Forgets the guests who never played, once their tokens and codes have all expired.

The field `expires` of a guest's profile says when that is, in Unix seconds.
"""

import asyncio
import time

from prometheus_client import Counter

from rapsheet.projections import games
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.settings import DAY
from rapsheet.service.players import name_index
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.leases import Lease

GRACE_SECONDS = 60  # for which a call may still be under way after its token has expired
# What is assumed if a stored profile has no `expires`, unless --token-lifetime is longer.
UNKNOWN_LIFETIME = 365 * DAY
NEVER = 10**12  # for a guest who has played

# A full Redis allows it, since tokens must stay renewable.
EXTEND = Script("""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 0 then return end
local old = tonumber(redis.call('HGET', KEYS[1], 'expires')) or 0
redis.call('HSET', KEYS[1], 'expires', string.format('%d', math.max(old, tonumber(ARGV[1]))))
""")

# A renewed token, a recovery code or a sign-in saves the guest.
FORGET = Script(f"""#!lua flags=allow-oom{name_index.LUA}
local expires = tonumber(redis.call('HGET', KEYS[1], 'expires'))
if not expires or expires > tonumber(ARGV[1]) then return 0 end
local kept = redis.call('HMGET', KEYS[1], 'recovery', 'link')
if (kept[1] or '') .. (kept[2] or '') ~= '' then return 0 end
unindex()
redis.call('DEL', KEYS[1], KEYS[2])
return 1
""")

FORGOTTEN_GUESTS = Counter(
    "rapsheet_forgotten_guests", "Guests deleted because they expired without playing."
)


class Guests:
    """One replica looks through the profiles each day, or as often as tokens expire."""

    def __init__(
        self, database: Database, read_models: ReadModels, clock: Clock, token_lifetime: float
    ) -> None:
        period = min(token_lifetime, DAY)
        self.job = Job("guests", self._sweep, period)
        # The period is in the name, so that a shorter --token-lifetime takes effect at once.
        self._lease = Lease(database, f"guests.lease:{period:.0f}", period)
        self._database = database
        self._keys = database.keys
        self._read_models = read_models
        self._clock = clock
        self._lifetime = token_lifetime

    async def extend(self, player_id: str, expires: int) -> None:
        """Moves the guest's expiry later, never earlier. It brings no deleted player back."""
        key = self._keys.of("player", player_id)
        await self._database.run(EXTEND, [key], [expires])

    async def _sweep(self) -> None:
        for partition in self._keys.partitions if await self._lease.take() else ():
            began = time.monotonic()
            async for ids in self._database.scan_ids(partition, "player", "hash"):
                await self._check(partition, ids)
                await asyncio.sleep(min(time.monotonic() - began, 1) * 3)  # moves come first
                began = time.monotonic()

    async def _check(self, partition: int, ids: list[str]) -> None:
        keys = [self._keys.within(partition, f"player:{player_id}") for player_id in ids]
        reads = [self._database.call("HMGET", key, "link", "recovery", "expires") for key in keys]
        found = await asyncio.gather(*reads)
        guests = {each: at for each, (*kept, at) in zip(ids, found, strict=True) if not any(kept)}
        now = self._clock.now() // 1000
        assumed = now + int(max(self._lifetime, UNKNOWN_LIFETIME))
        undated = [guest for guest, at in guests.items() if not at]
        await asyncio.gather(*[self.extend(guest, assumed) for guest in undated])
        cutoff = now - int(min(self._lifetime, GRACE_SECONDS))
        if expired := [guest for guest, at in guests.items() if at and int(at) <= cutoff]:
            model = await self._read_models.caught_up(games.PROJECTION)
            await asyncio.gather(*[self._settle(model, guest, cutoff) for guest in expired])

    async def _settle(self, model: Generation, guest: str, cutoff: int) -> None:
        if await model.sort_keys(games.player_prefixes(guest), "", 1):
            await self.extend(guest, NEVER)
        else:
            names = name_index.script_keys(self._keys, guest)
            FORGOTTEN_GUESTS.inc(await self._database.run(FORGET, names, [cutoff]))
