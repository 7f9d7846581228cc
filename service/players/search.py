"""Finds players by name. A page costs one range from each partition, however many players exist."""

import asyncio
import time
from collections.abc import AsyncGenerator

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.pacing import attempts
from rapsheet.service.players import name_index
from rapsheet.service.players.profiles import Profile, Profiles
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.leases import Lease

CHECK_SECONDS = 600  # a search that finds the index incomplete does not wait for this
LEASE_SECONDS = 5
BUILD_WAIT_SECONDS = 5
COMPLETE = "\0"  # this entry says that the index has all of its partition's profiles

# ARGV: a name, and its words. A profile that has been renamed since is indexed already.
FILL = Script(f"""#!lua{name_index.LUA}
if redis.call('HGET', KEYS[1], 'name') ~= ARGV[1] then return end
unindex()
redis.call('HSET', KEYS[1], 'words', ARGV[2])
index()
""")


class PlayerSearch:
    """Its job indexes the profiles that an earlier release has stored, or a restore has loaded."""

    def __init__(self, database: Database, profiles: Profiles) -> None:
        self.job = Job("names", self._build, CHECK_SECONDS)
        self._database = database
        self._profiles = profiles
        self._keys = keys = database.keys
        self._indexes = [name_index.index_key(keys, each) for each in keys.partitions]

    async def find(
        self, query: str, after: str, batch_size: int
    ) -> AsyncGenerator[tuple[str, str, Profile], None]:
        """Each match's sort key, id and profile, after a sort key. `query` is from `words_of`."""
        await self._require_built()
        while entries := await self._entries(query, after, batch_size):
            found = [entry.split("\0") for entry in entries]
            profiles = await asyncio.gather(*[self._profiles.read(each) for _, each in found])
            for entry, (words, player_id), profile in zip(entries, found, profiles, strict=True):
                if profile and name_index.first_match(profile.words, query) == words:
                    yield entry, player_id, profile
            after = entries[-1]

    async def _entries(self, query: str, after: str, count: int) -> list[str]:
        low = f"({after}" if after > query else f"[{query}"
        span = low, b"(" + query.encode() + b"\xff", "BYLEX", "LIMIT", 0, count
        parts = await asyncio.gather(
            *[self._database.call("ZRANGE", k, *span) for k in self._indexes]
        )
        return [entry.decode() for entry in sorted(each for part in parts for each in part)[:count]]

    async def _require_built(self) -> None:
        async for _ in attempts(BUILD_WAIT_SECONDS):
            if not await self._incomplete():
                return
            self.job.wake()
        raise Unavailable("NAMES_NOT_INDEXED", "The players' names are being indexed; try later.")

    async def _incomplete(self) -> list[int]:
        reads = [self._database.call("ZSCORE", key, COMPLETE) for key in self._indexes]
        return [n for n, found in enumerate(await asyncio.gather(*reads)) if found is None]

    async def _build(self) -> None:
        if await self._incomplete():
            async with Lease(self._database, "names.lease", LEASE_SECONDS).held():
                for partition in await self._incomplete():
                    await self._fill(partition)

    async def _fill(self, partition: int) -> None:
        began = time.monotonic()
        async for ids in self._database.scan_ids(partition, "player", "hash"):
            await asyncio.gather(*map(self._add, ids))
            await asyncio.sleep(min(time.monotonic() - began, 1))  # moves come first
            began = time.monotonic()
        await self._database.call("ZADD", self._indexes[partition], 0, COMPLETE, durable=False)

    async def _add(self, player_id: str) -> None:
        if profile := await self._profiles.read(player_id):
            keys = name_index.script_keys(self._keys, player_id)
            arguments = profile.name, name_index.words_of(profile.display_name)
            await self._database.run(FILL, keys, arguments, durable=False)
