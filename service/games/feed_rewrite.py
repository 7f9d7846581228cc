"""Writes a new feed beside a partition's current one, and swaps it in."""

import asyncio
from collections.abc import Iterable
from hashlib import sha1

from rapsheet.domain.table.recorder import Commit
from rapsheet.service.log.feed_segments import SEGMENT_ENTRIES, index_key
from rapsheet.service.log.feeds import Cursor, Feeds, pointer_to
from rapsheet.service.redis.database import Script
from rapsheet.service.store import Store

DRAFT = "feed.draft"

# KEYS: the feed, its index of archived segments, and the same two of the draft.
REPLACE_FEED = Script("""#!lua
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if (last and last[1] or '0-0') ~= ARGV[1] .. '-0' then
  redis.call('UNLINK', KEYS[3], KEYS[4])
  return 0
end
redis.call('UNLINK', KEYS[1], KEYS[2])
for i = 1, 2 do
  if redis.call('EXISTS', KEYS[i + 2]) == 1 then redis.call('RENAME', KEYS[i + 2], KEYS[i]) end
end
return 1
""")


class FeedRewrite:
    """Call `begin`, `add` for each game, and `swap_in`."""

    def __init__(self, store: Store, partition: int) -> None:
        self._store = store
        self._partition = partition
        self._draft = store.keys.within(partition, DRAFT)
        self._drafts = Feeds(store.database, store.keys, store.archive, DRAFT)
        self._old_head = self._head = Cursor()

    async def begin(self) -> None:
        self._old_head = await self._store.feeds.head(self._partition)
        await self._store.database.call("UNLINK", self._draft, index_key(self._draft))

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

    async def archive(self, everything: bool) -> None:
        """Moves what has been added to the archive: all of it, or only whole segments."""
        position = self._head.position
        up_to = position if everything else position - position % SEGMENT_ENTRIES
        while await self._drafts.archive_segment(self._partition, up_to):
            pass

    async def swap_in(self) -> bool:
        """False, and the old feed stays, if a commit was added to it since `begin`."""
        feed = self._store.keys.feed(self._partition)
        names = feed, index_key(feed), self._draft, index_key(self._draft)
        return bool(await self._store.database.run(REPLACE_FEED, names, [self._old_head.position]))
