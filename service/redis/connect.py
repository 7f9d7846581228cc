"""Opens the store: connects to Redis, and checks its version and the storage format."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis.exceptions import RedisError

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StartupError, StoreUnavailable
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.service.log.archive_binding import ARCHIVING_FORMAT
from rapsheet.service.redis.cluster import ClusterTopology
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.service.redis.urls import parse_topology
from rapsheet.service.store import Store

STORAGE_FORMAT = 1
RESTORING = "restoring"  # in place of the format, until a restore has written every key
OLDEST_REDIS = 7

CLAIM_LAYOUT = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('HSET', KEYS[1], 'format', ARGV[1], 'partitions', ARGV[2])
end
return redis.call('HMGET', KEYS[1], 'format', 'partitions')
""")


@asynccontextmanager
async def connect_store(
    url: str, settings: CoreSettings, checked: bool, clock: Clock | None = None
) -> AsyncIterator[Store]:
    """Yields the store, whatever Redis holds. If `checked`, Redis must keep every write."""
    topology = parse_topology(url, settings.redis_timeout)
    # The embedded Redis is set up by its supervisor, which relaxes it only to refuse all writes.
    durable = checked and settings.durability == "checked" and settings.redis is not None
    database = Database(topology, settings, durable)
    store = Store(
        database, Keyspace(settings.redis_prefix, settings.partitions), url, clock or Clock()
    )
    following = None
    try:
        try:
            await _connect(store)
        except RedisError as error:
            raise StoreUnavailable(error) from None
        following = asyncio.create_task(database.follow_topology())
        if checked:
            await store.health.check_settings()
        yield store
    except StoreUnavailable as error:  # whose own message is meant for an API's caller
        what = "the archive" if isinstance(error, ArchiveUnavailable) else "Redis"
        raise StartupError(f"Cannot use {what}: {error.cause}") from None
    finally:
        if following:
            following.cancel()
        await database.close()


@asynccontextmanager
async def open_store(
    url: str, settings: CoreSettings, create: bool = True, clock: Clock | None = None
) -> AsyncIterator[Store]:
    """Yields a site's store. Without `create`, it refuses a Redis that no server has used."""
    async with connect_store(url, settings, create, clock) as store:
        await check_layout(store, create)
        await store.site.load_markers(create)
        await store.archive_binding.open(settings.archive, writing=create)
        yield store


async def _connect(store: Store) -> None:
    database = store.database
    await database.find_primaries()
    for node in await store.health.info("server"):
        version = node.get("redis_version", str(OLDEST_REDIS))
        if int(version.split(".")[0]) < OLDEST_REDIS:
            raise StartupError(f"Redis is version {version}; {OLDEST_REDIS} or newer is needed.")
        mode = node.get("redis_mode") or node.get("server_mode")
        if mode == "sentinel":
            raise StartupError("That is a Sentinel: write redis+sentinel://HOST:PORT/NAME.")
        if mode == "cluster" and not isinstance(database.topology, ClusterTopology):
            single = database.topology
            await database.close()
            database.topology = ClusterTopology(single.options, single.timeout, single.primaries)
            await database.find_primaries()
    await database.refresh_nodes()


async def check_layout(store: Store, create: bool) -> None:
    wanted, key = [STORAGE_FORMAT, len(store.keys.partitions)], store.keys.shared("meta")
    found = await store.database.call("HMGET", key, "format", "partitions")
    try:
        if create and not any(found):
            found = await store.database.run(CLAIM_LAYOUT, [key], wanted)
    except Exhausted:
        raise StartupError("Redis has no room for a first write, in memory or on disk.") from None
    if not any(found):
        raise StartupError(
            f"No server has used this Redis with the prefix {store.keys.prefix}. "
            "Check --redis and --redis-prefix."
        )
    storage_format, partitions = ((value or b"none").decode() for value in found)
    if storage_format == RESTORING:
        raise StartupError("A restore into this Redis has not finished. Run it again.")
    if storage_format not in (str(STORAGE_FORMAT), str(ARCHIVING_FORMAT)):
        raise StartupError(
            f"Redis holds storage format {storage_format}; "
            f"this release reads {STORAGE_FORMAT} and {ARCHIVING_FORMAT}."
        )
    if partitions != str(wanted[1]):
        raise StartupError(
            f"Redis was set up with {partitions} partitions, not {wanted[1]}. "
            f"Give --partitions {partitions}."
        )
