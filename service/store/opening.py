"""Connects to Redis, and refuses one that cannot keep games safe."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis.exceptions import RedisError, ResponseError

from rapsheet.service.logs import log
from rapsheet.service.settings import Settings
from rapsheet.service.startup import StartupError
from rapsheet.service.store.database import Database, Script, StoreUnavailable
from rapsheet.service.store.due import DueTimes
from rapsheet.service.store.feed import Feeds
from rapsheet.service.store.hosting import Hosting
from rapsheet.service.store.keyspace import Keyspace
from rapsheet.service.store.logs import Logs
from rapsheet.service.store.profiles import Profiles
from rapsheet.service.store.topology import ClusterTopology, parse_topology

STORAGE_FORMAT = 1
OLDEST_REDIS = 7

# A full Redis must not keep a server from starting: its games can still be read.
CLAIM_LAYOUT = Script("""#!lua flags=allow-oom
if ARGV[3] == '1' and redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('HSET', KEYS[1], 'format', ARGV[1], 'partitions', ARGV[2])
end
return redis.call('HMGET', KEYS[1], 'format', 'partitions')
""")


class Store:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self.database = database
        self.keys = keys
        self.logs = Logs(database, keys)
        self.feeds = Feeds(database, keys)
        self.due = DueTimes(database, keys)
        self.profiles = Profiles(database, keys)
        self.hosting = Hosting(database, keys, self.due)


@asynccontextmanager
async def open_store(url: str, settings: Settings, create: bool = True) -> AsyncIterator[Store]:
    """Without `create`, refuses a Redis or prefix that no server has used."""
    topology = parse_topology(url, settings.redis_timeout)
    database = Database(topology, settings.redis_timeout, settings.wait_replicas)
    store = Store(database, Keyspace(settings.redis_prefix, settings.partitions))
    following = None
    try:
        try:
            await _connect(database)
            await _check_layout(store, create)
        except (StoreUnavailable, RedisError) as error:
            cause = error.cause if isinstance(error, StoreUnavailable) else error
            raise StartupError(f"Cannot use Redis: {cause}") from None
        following = asyncio.create_task(database.follow_topology())
        yield store
    finally:
        if following:
            following.cancel()
        await database.close()


async def read_info(database: Database, section: str) -> list[dict[str, str]]:
    """A section of INFO from each primary; nothing if the command is denied."""
    try:
        texts = await database.on_primaries("INFO", section)
    except StoreUnavailable as error:
        if isinstance(error.cause, ResponseError):
            return []
        raise
    lines = [[line.partition(":") for line in text.decode().splitlines()] for text in texts]
    return [{name: value for name, _, value in node} for node in lines]


async def check_durability(database: Database) -> None:
    """Takes what it can from INFO, because hosted Redis often denies CONFIG."""
    nodes = await read_info(database, "default")
    for node in nodes:
        if (policy := node.get("maxmemory_policy", "noeviction")) != "noeviction":
            raise StartupError(
                f"Redis has maxmemory-policy {policy}, which can evict whole games. "
                "Set it to noeviction."
            )
    if any(node.get("aof_enabled") == "0" for node in nodes):
        log.warning("Redis has no AOF: a crash loses games. Set appendonly yes.")
        return
    try:
        replies = await database.on_primaries("CONFIG", "GET", "appendfsync")
    except StoreUnavailable:
        replies = []
    if not nodes or not replies or not all(replies):
        log.warning("Redis denies CONFIG or INFO: how durable it is, is unknown.")
    elif any(reply[1] != b"always" for reply in replies):
        log.warning("Redis lacks appendfsync always: a power cut can lose acknowledged moves.")


async def _connect(database: Database) -> None:
    await database.find_primaries()
    for node in await read_info(database, "server"):
        version = node.get("redis_version", str(OLDEST_REDIS))
        if int(version.split(".")[0]) < OLDEST_REDIS:
            raise StartupError(f"Redis is version {version}; {OLDEST_REDIS} or newer is needed.")
        mode = node.get("redis_mode") or node.get("server_mode")
        if mode == "sentinel":
            raise StartupError("That is a Sentinel: write redis+sentinel://HOST:PORT/NAME.")
        if mode == "cluster" and not isinstance(database.topology, ClusterTopology):
            database.topology = database.topology.as_cluster()
            await database.find_primaries()


async def _check_layout(store: Store, create: bool) -> None:
    wanted, key = [STORAGE_FORMAT, len(store.keys.partitions)], store.keys.shared("meta")
    found = await store.database.run(CLAIM_LAYOUT, [key], [*wanted, int(create)])
    if not any(found):
        raise StartupError(
            f"No server has used this Redis with the prefix {store.keys.prefix}. "
            "Check --redis and --redis-prefix."
        )
    storage_format, partitions = ((value or b"none").decode() for value in found)
    if storage_format != str(STORAGE_FORMAT):
        raise StartupError(
            f"Redis holds storage format {storage_format}; this release reads {STORAGE_FORMAT}."
        )
    if partitions != str(wanted[1]):
        raise StartupError(
            f"Redis was set up with {partitions} partitions, not {wanted[1]}. "
            f"Give --partitions {partitions}."
        )
