"""Rebuilds a partition's feed and due times from the games' logs."""

import asyncio
from hashlib import sha1

from rapsheet.domain.absent_rules import OutlineCatalog
from rapsheet.domain.refusal import Unavailable
from rapsheet.service.backend import Backend
from rapsheet.service.core.telemetry import log
from rapsheet.service.games.history import fold_log, group_commits
from rapsheet.service.log.feeds import SEGMENT_ENTRIES, Cursor, Feeds, index_key
from rapsheet.service.log.pointers import pointer_to
from rapsheet.service.redis.database import Script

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


async def reindex(backend: Backend, partition: int) -> int:
    """Writes a draft beside the feed, and swaps it in if that has not moved. Counts the games."""
    database, events, catalog = backend.database, backend.events, OutlineCatalog(backend.catalog)
    drafts, draft = Feeds(database, backend.archive, DRAFT), database.keys.within(partition, DRAFT)
    old_head, head = await backend.feeds.head(partition), Cursor()
    await database.call("UNLINK", draft, index_key(draft))
    game_ids = {game_id async for game_id in events.game_ids(partition)}
    recent = {game_id async for game_id in events.game_ids(partition, archived=False)}

    async def add(game_id: str) -> None:
        nonlocal head
        pages = group_commits(fold_log(events, catalog, game_id))
        commits, entries = [stored.commit async for page in pages for stored in page], []
        for commit in commits:
            # The same running digest as append.lua computes.
            digest = sha1(head.digest + commit.after.head_hash).hexdigest()[:16].encode()
            head = Cursor(head.position + 1, digest)
            pointer = pointer_to(commit).SerializeToString()
            entries.append((f"{head.position}-0", "digest", digest, "commit", pointer))
        await asyncio.gather(*[database.call("XADD", draft, *entry) for entry in entries])
        table = commits[-1].after
        due = backend.deadlines.due_time(table)
        if due and not table.config.game_type.installed:
            message = "A game's rules are missing, so lists will not show whose turn it is."
            log.warning(message, game_id=game_id)
            due = backend.clock.now()  # a replica that has the rules corrects it
        await backend.due_times.set(game_id, table.version, due)

    async def archive(up_to: int) -> None:
        while await drafts.archive_segment(partition, up_to):
            pass

    # Archived games come first, so that their entries can leave Redis again in whole segments.
    for game_id in sorted(game_ids - recent):
        await add(game_id)
        await archive(head.position - head.position % SEGMENT_ENTRIES)
    await archive(head.position)
    for game_id in sorted(recent):
        await add(game_id)
    feed = database.keys.feed(partition)
    names = feed, index_key(feed), draft, index_key(draft)
    if not await database.run(REPLACE_FEED, names, [old_head.position]):
        raise Unavailable("CONTENDED", "Games are being played; stop the servers and run it again.")
    return len(game_ids)
