"""Writes a new feed beside a partition's current one, and swaps it in."""

import asyncio
from collections.abc import Iterable
from hashlib import sha1

from rapsheet.domain.table.recorder import Commit
from rapsheet.service.store.feeds import Cursor, pointer_to
from rapsheet.service.store.redis.database import Script
from rapsheet.service.store.store import Store

REPLACE_FEED = Script("""#!lua
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if (last and last[1] or '0-0') ~= ARGV[1] .. '-0' then
  redis.call('UNLINK', KEYS[2])
  return 0
end
redis.call('UNLINK', KEYS[1])
if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('RENAME', KEYS[2], KEYS[1]) end
return 1
""")


class FeedRewrite:
    """Call `begin`, `add` for each game, and `swap_in`."""

    def __init__(self, store: Store, partition: int) -> None:
        self._store = store
        self._partition = partition
        self._draft = store.keys.within(partition, "feed.draft")
        self._old_head = self._head = Cursor()

    async def begin(self) -> None:
        self._old_head = await self._store.feeds.head(self._partition)
        await self._store.database.call("UNLINK", self._draft)

    async def add(self, commits: Iterable[Commit]) -> None:
        entries = []
        for commit in commits:
            # The same running digest as append.lua computes.
            digest = sha1(self._head.digest + commit.after.head_hash).hexdigest()[:16].encode()
            self._head = Cursor(self._head.position + 1, digest)
            pointer = pointer_to(commit).SerializeToString()
            entries.append((f"{self._head.position}-0", "digest", digest, "commit", pointer))
        database = self._store.database
        await asyncio.gather(*[database.call("XADD", self._draft, *entry) for entry in entries])

    async def swap_in(self) -> bool:
        """False, and the old feed stays, if a commit was added to it since `begin`."""
        names = self._store.keys.feed(self._partition), self._draft
        return bool(await self._store.database.run(REPLACE_FEED, names, [self._old_head.position]))
