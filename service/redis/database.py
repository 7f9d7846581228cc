"""Sends commands and scripts to the right Redis node, in any topology."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from hashlib import sha1
from typing import Any

from redis import exceptions

from rapsheet.domain.refusal import Exhausted, Refusal
from rapsheet.service.core.errors import KeyDamaged, StoreUnavailable
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.telemetry import trace_redis
from rapsheet.service.locales import text
from rapsheet.service.redis.connection import Access, Argument, Command, parse_info
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.service.redis.long_commands import IN_PARTS_SOURCES, MAX_ARGUMENTS, packed, unpacking
from rapsheet.service.redis.node import Node, Safeguards, Unconfirmed, WritesPaused
from rapsheet.service.redis.replicas import Replicas
from rapsheet.service.redis.topology import Address, Topology

TOPOLOGY_SECONDS = 1.0
PAUSED_SECONDS = 0.1  # in place of that, while writes are paused
# Any other command counts as a write. If that is wrong, it only waits for replicas in vain.
READS = frozenset(
    "EXISTS GET HGET HGETALL HLEN HMGET HSCAN LINDEX LLEN LRANGE SMEMBERS TYPE XRANGE XREVRANGE "  # noqa: SIM905
    "ZCARD ZLEXCOUNT ZMSCORE ZRANGE ZSCAN ZSCORE".split()
)
# Redis's errors for a key of the wrong type, a value of another form, and a stream's stray entry.
DAMAGE = re.compile("^WRONGTYPE|^user_script|value is not|ID specified in XADD")


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode()).hexdigest()
        self.only_reads = source.startswith("#!lua flags=no-writes")


# A script, so that the partition's key takes it to the right node of a Cluster.
SCAN = Script("#!lua flags=no-writes\nreturn redis.call('SCAN', unpack(ARGV))")


class Database:
    """Holds one connection to each node, and a second if writes wait for replicas.

    Blocking commands are not supported. Every failure is a `Refusal`; after `StoreUnavailable`, a
    write may or may not have happened. A write returns once the replicas have it, unless it is
    marked as not `durable`: that is for what a failover may lose, such as a lease.
    """

    def __init__(self, topology: Topology, settings: CoreSettings, check_durability: bool) -> None:
        self.topology = topology
        self.keys = Keyspace(settings.redis_prefix, settings.partitions)
        # Rises with each new connection: whatever was read before may since have been lost.
        self.epoch = 0
        self.markers: dict[str, bytes] = {}  # a node that lacks one of its own has been emptied
        # The run ids of the nodes that may be written to. None means all.
        self.admitted: set[str] | None = None
        self._wait_replicas = None if settings.wait_replicas == "auto" else settings.wait_replicas
        self.topology_job = Job("topology", self._follow_topology, TOPOLOGY_SECONDS)
        self._safeguards = Safeguards(
            settings.redis_prefix,
            settings.redis_timeout,
            check_durability,
            self.markers,
            is_admitted=lambda run_id: self.admitted is None or run_id in self.admitted,
            on_connect=self._connected,
            on_pause=self.topology_job.wake,
        )
        self._nodes: dict[Address, Node] = {}
        # These outlive their nodes: Sentinels that disagree can name an old primary again.
        self._replicas: dict[Address, Replicas] = {}
        self._demoted: set[Address] = set()

    @property
    def primaries(self) -> list[Node]:
        return list(map(self._node, self.topology.primaries))

    @property
    def run_ids(self) -> set[str]:
        return {node.run_id for node in self.primaries}

    async def call(self, name: str, key: str, *arguments: Argument, durable: bool = True) -> Any:
        """A command whose first argument is its key."""
        if len(arguments) > MAX_ARGUMENTS and name in IN_PARTS_SOURCES:
            in_parts = Script(IN_PARTS_SOURCES[name])
            return await self.run(in_parts, [key], [name, *arguments], durable)
        access = _access(name in READS, durable)
        return _checked(await self._send((name, key, *arguments), key, access))

    async def run(
        self,
        script: Script,
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        durable: bool = True,
    ) -> Any:
        """A script, whose keys must share a hash tag."""
        if len(keys) + len(arguments) > MAX_ARGUMENTS:
            script, arguments = Script(unpacking(script.source)), [packed(arguments)]
        rest, access = (len(keys), *keys, *arguments), _access(script.only_reads, durable)
        reply = await self._send(("EVALSHA", script.sha, *rest), keys[0], access)
        if isinstance(reply, exceptions.NoScriptError):
            reply = await self._send(("EVAL", script.source, *rest), keys[0], access)
        return _checked(reply)

    async def confirm(self, key: str, read_at: float) -> None:
        """Waits until the replicas have all that has been read from this key's node.

        Call it before answering as done what an earlier, unconfirmed attempt may have written.
        `read_at` is `monotonic()` before the reading. It refuses if the node has taken over since
        then, because a new primary cannot vouch for what the old one held.
        """
        if self._node(self.topology.address_of(key)).has_replicas:
            _checked(await self._send(("EXISTS", key), key, Access.DURABLE, read_at))

    async def on_primaries(self, *command: Argument) -> list[Any]:
        """A read without a key, sent to every primary."""
        calls = [node.call(command, "", Access.READ) for node in self.primaries]
        return [_checked(reply) for reply in await asyncio.gather(*calls)]

    async def scan(self, pattern: str) -> AsyncIterator[str]:
        """Every matching key of every primary, perhaps more than once."""
        for address in self.topology.primaries:
            cursor = None
            while cursor != b"0":
                command = "SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000
                cursor, keys = _checked(await self._node(address).call(command, "", Access.READ))
                for key in keys:
                    yield key.decode(errors="replace")

    async def scan_ids(self, partition: int, kind: str, of_type: str) -> AsyncIterator[list[str]]:
        """The ids in one kind of key, in batches. It scans all keys, and may repeat an id."""
        prefix, cursor = self.keys.within(partition, f"{kind}:"), None
        options = "MATCH", f"{prefix}*", "COUNT", "1000", *(("TYPE", of_type) if of_type else ())
        while cursor != b"0":
            arguments = cursor or 0, *options
            cursor, keys = await self.run(SCAN, [self.keys.feed(partition)], arguments)
            yield [key.decode(errors="replace").removeprefix(prefix) for key in keys]

    async def info(self, section: str) -> list[dict[str, str]]:
        """A section of INFO from each primary; nothing if the command is denied."""
        try:
            return list(map(parse_info, await self.on_primaries("INFO", section)))
        except StoreUnavailable as error:
            if isinstance(error.cause, exceptions.ResponseError):
                return []
            raise

    async def find_primaries(self) -> None:
        await self.topology.refresh(
            lambda address, command: self._node(address).call(command, "", Access.READ)
        )

    async def refresh_nodes(self) -> None:
        await asyncio.gather(*[node.refresh() for node in self.primaries])

    async def close(self) -> None:
        while self._nodes:
            await self._nodes.popitem()[1].close()
        await self.topology.close()

    async def _follow_topology(self) -> None:
        """Asks for the primaries again and again, since a demoted one can go on answering."""
        with suppress(exceptions.RedisError, OSError):  # the monitor reports an outage
            await self.find_primaries()
        # A hosted Redis fails over by pointing its name elsewhere: that takes a new connection.
        kept, self._demoted = set(self.topology.primaries) - self._demoted, set()
        unused = [self._nodes.pop(address) for address in self._nodes.keys() - kept]
        await asyncio.gather(self.refresh_nodes(), *[node.close() for node in unused])
        paused = any((pause := node.pause) and not pause.lasting for node in self.primaries)
        self.topology_job.pause = PAUSED_SECONDS if paused else TOPOLOGY_SECONDS

    async def _send(
        self, command: Command, key: str, access: Access, read_at: float | None = None
    ) -> Any:
        address = self.topology.address_of(key)
        pending = self._node(address).call(command, key, access)
        trace_redis(pending, command[0], key, address)
        reply = await pending
        # After these two errors the command has not run, so it is safe to send again.
        if isinstance(reply, exceptions.MovedError):
            address = reply.host, reply.port
            reply = await self._node(address).call(command, key, access)
        if read_at is not None and self._node(address).found_at > read_at:
            return Unconfirmed("Redis has just failed over.")
        if isinstance(reply, WritesPaused) and not reply.lasting:
            await self._node(address).wait_out_pause()
            reply = await self._node(address).call(command, key, access)
        if isinstance(reply, exceptions.ReadOnlyError):
            self._demoted.add(address)
        return reply

    def _node(self, address: Address) -> Node:
        if (node := self._nodes.get(address)) is None:
            replicas = self._replicas.setdefault(address, Replicas(self._wait_replicas))
            node = self._nodes[address] = Node(address, self.topology, replicas, self._safeguards)
        return node

    def _connected(self) -> None:
        self.epoch += 1


def _access(only_reads: bool, durable: bool) -> Access:
    return Access.READ if only_reads else Access.DURABLE if durable else Access.WRITE


def _checked(reply: Any) -> Any:
    if isinstance(reply, exceptions.RedisError):
        raise _refusal(reply)
    return reply


def _refusal(error: exceptions.RedisError) -> Refusal:
    if isinstance(error, exceptions.OutOfMemoryError):
        message = text("The store is full and nothing was written; try later.")
        return Exhausted("STORE_FULL", message)
    damaged = type(error) is exceptions.ResponseError and DAMAGE.search(str(error))
    return KeyDamaged(error) if damaged else StoreUnavailable(error)
