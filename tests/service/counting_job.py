"""A whole feature that follows the feeds: it counts each partition's finished games."""

from rapsheet.service.log.feeds import Cursor
from rapsheet.service.log.pointers import is_ending
from rapsheet.service.redis.database import Script

COMMIT = Script("""#!lua
if (redis.call('HGET', KEYS[1], 'position') or '0') ~= ARGV[1] then return end
redis.call('HSET', KEYS[1], 'position', ARGV[2], 'digest', ARGV[3], 'count', ARGV[4])
""")


def counting_jobs(database, follower):
    async def step(partition):
        key = database.keys.within(partition, "endings")
        position, digest, count = await database.call("HMGET", key, "position", "digest", "count")
        cursor = Cursor(int(position or 0), digest or b"")
        batch = await follower.read(partition, cursor, 100)
        if batch.cursor != cursor:
            endings = sum(is_ending(entry.pointer) for entry in batch.entries)
            count = 0 if batch.rewound else int(count or 0) + endings
            await database.run(COMMIT, [key], [cursor.position, *batch.cursor, count])
        return batch.more

    return follower.jobs("endings", step)
