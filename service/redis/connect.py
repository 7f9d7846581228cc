"""Connects to Redis, and checks its version, its settings and the storage format."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

from redis.exceptions import RedisError

from rapsheet.domain.refusal import Exhausted, Refusal
from rapsheet.service.core.errors import StartupError, StoreUnavailable
from rapsheet.service.core.jobs import running
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.telemetry import log
from rapsheet.service.redis.cluster import ClusterTopology
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.durability import eviction_policy
from rapsheet.service.redis.node import WaitRefused
from rapsheet.service.redis.urls import parse_topology

STORAGE_FORMAT = 1
ARCHIVING_FORMAT = 2  # that of a Redis with an archive
RESTORING = "restoring"  # in place of the format, until a restore has written every key
OLDEST_REDIS = 7

CLAIM_LAYOUT = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('HSET', KEYS[1], 'format', ARGV[1], 'partitions', ARGV[2])
end
return redis.call('HMGET', KEYS[1], 'format', 'partitions')
""")
# A full Redis allows it, or it would take no write after a restart, not even a deletion.
SET_MARKER = Script("""#!lua flags=allow-oom
return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]
""")


@asynccontextmanager
async def connected(url: str, settings: CoreSettings, checked: bool) -> AsyncIterator[Database]:
    """Yields the database, whatever Redis holds. If `checked`, Redis must keep every write."""
    # The embedded Redis is set up by its supervisor, which relaxes it only to refuse all writes.
    durable = checked and settings.durability == "checked" and settings.redis is not None
    database = Database(parse_topology(url, settings.redis_timeout), settings, durable)
    try:
        try:
            await _connect(database)
        except RedisError as error:
            raise StoreUnavailable(error) from None
        async with running(database.topology_job):
            if checked:
                await _check_settings(database)
            yield database
    except StoreUnavailable as error:  # whose own message is meant for an API's caller
        raise StartupError(f"Cannot use {error.place}: {error.cause}") from None
    finally:
        await database.close()


async def check_layout(database: Database, create: bool) -> None:
    """Without `create`, it refuses a Redis that no server has used."""
    wanted, key = [STORAGE_FORMAT, len(database.keys.partitions)], database.keys.shared("meta")
    found = await database.call("HMGET", key, "format", "partitions")
    try:
        if create and not any(found):
            found = await database.run(CLAIM_LAYOUT, [key], wanted)
    except Exhausted:
        raise StartupError("Redis has no room for a first write, in memory or on disk.") from None
    if not any(found):
        raise StartupError(
            f"No server has used this Redis with the prefix {database.keys.prefix}. "
            "Check --redis and --redis-prefix."
        )
    storage_format, partitions = ((each or b"none").decode(errors="replace") for each in found)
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


async def load_markers(database: Database, create: bool) -> None:
    """Gives each partition a marker key. A node that loses one was emptied, and is refused."""

    async def load(partition: int) -> None:
        found = await database.call("GET", key := database.keys.within(partition, "marker"))
        if found is None and create:
            with suppress(Refusal):  # a Redis that takes no writes stops no server
                found = await database.run(SET_MARKER, [key], [secrets.token_hex(4)])
        if found:
            database.markers[key] = found

    await asyncio.gather(*map(load, database.keys.partitions))
    await database.refresh_nodes()


async def _connect(database: Database) -> None:
    await database.find_primaries()
    for node in await database.info("server"):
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


async def _check_settings(database: Database) -> None:
    """Refuses a Redis that can lose writes or evict games, or whose replicas cannot confirm."""
    nodes = await database.info("memory")  # and not CONFIG, which hosted Redis often denies
    for node in database.primaries:
        if (pause := node.pause) and pause.lasting:
            raise StartupError(str(pause))
    if policy := eviction_policy(nodes, "allkeys-"):
        raise StartupError(
            f"Redis has maxmemory-policy {policy}, which can evict whole games. "
            "Set it to noeviction."
        )
    if policy := eviction_policy(nodes, "volatile-"):
        log.warning(
            f"Redis has maxmemory-policy {policy}. Games never expire, so they are safe, but "
            "a full Redis can evict leases and the records of erased sign-ins. Prefer noeviction."
        )
    try:
        await database.confirm(database.keys.shared("meta"), monotonic())
    except StoreUnavailable as error:
        if isinstance(error.cause, WaitRefused):  # missing replicas only pause writes
            raise
