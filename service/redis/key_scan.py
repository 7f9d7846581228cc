"""Lists the ids of one kind of key in a partition. It scans all keys, so it is slow."""

from collections.abc import AsyncIterator

from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

# A script, so that the partition's key takes it to the right node of a Cluster.
SCAN = Script("#!lua flags=no-writes\nreturn redis.call('SCAN', unpack(ARGV))")


async def scan_ids(
    database: Database, keys: Keyspace, partition: int, kind: str, key_type: str = ""
) -> AsyncIterator[list[str]]:
    """Batches of ids, which may be empty. An id may come more than once."""
    prefix, cursor = keys.within(partition, f"{kind}:"), b"0"
    options = "MATCH", f"{prefix}*", "COUNT", "1000", *(("TYPE", key_type) if key_type else ())
    while True:
        cursor, found = await database.run(SCAN, [keys.feed(partition)], [cursor, *options])
        yield [key.decode(errors="replace").removeprefix(prefix) for key in found]
        if cursor == b"0":
            return
