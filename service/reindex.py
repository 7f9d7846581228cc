"""Writes a partition's feed and due times afresh, from the games' streams alone."""

import asyncio
from collections.abc import AsyncIterator
from hashlib import sha1

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unavailable
from rapsheet.domain.table.recorder import Commit
from rapsheet.service.history import beginning, from_first
from rapsheet.service.schedule import Schedule
from rapsheet.service.store.database import Script
from rapsheet.service.store.feed import pointer_to
from rapsheet.service.store.opening import Store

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


async def reindex(store: Store, catalog: Catalog, schedule: Schedule, partition: int) -> int:
    """How many games there were. The old feed stays unless the new one is whole and current."""
    database, draft = store.database, store.keys.within(partition, "feed.draft")
    old_head = await store.feeds.head(partition)
    await database.call("UNLINK", draft)
    game_ids = sorted({game_id async for game_id in store.logs.game_ids(partition)})
    position, digest = 0, b""
    for game_id in game_ids:
        commits, entries = [commit async for commit in _commits(store, catalog, game_id)], []
        for commit in commits:
            position += 1
            digest = (
                sha1(digest + commit.after.head_hash).hexdigest()[:16].encode()
            )  # as append.lua
            pointer = pointer_to(commit).SerializeToString()
            entries.append((f"{position}-0", "digest", digest, "commit", pointer))
        await asyncio.gather(*[database.call("XADD", draft, *entry) for entry in entries])
        await store.due.set(game_id, commits[-1].after.version, schedule.due(commits[-1].after))
    names = store.keys.feed(partition), draft
    if not await database.run(REPLACE_FEED, names, [old_head.position]):
        raise Unavailable("CONTENDED", "Games are being played; stop the servers and run it again.")
    return len(game_ids)


async def _commits(store: Store, catalog: Catalog, game_id: str) -> AsyncIterator[Commit]:
    before, entries = None, []
    async for steps in from_first(store.logs, catalog, game_id):
        for _, entry, table in steps:
            entries.append(entry)
            if table.at_command_end:
                yield Commit(before or beginning(table), entries, table)
                before, entries = table, []
