"""One Redis primary: its connections, and the checks that every write to it passes."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from redis.exceptions import RedisError

from rapsheet.service.redis.connection import (
    Access,
    BatchingConnection,
    Command,
    Request,
    parse_info,
    parse_pairs,
)
from rapsheet.service.redis.durability import READ_SETTINGS, durability_fault
from rapsheet.service.redis.keyspace import barrier_key
from rapsheet.service.redis.replicas import Replicas
from rapsheet.service.redis.topology import NO_OUTLOOK, Address, Topology

# WAIT covers only what its own connection has written, so a batch that wrote nothing needs this.
BARRIER = "#!lua flags=allow-oom\nreturn redis.call('SET', KEYS[1], 1)"
READ_REPLICAS, READ_SYNCS = ("INFO", "replication"), ("INFO", "stats")
EMPTIED = (
    "Redis has been emptied. Stop the servers and run `rapsheet restore`, "
    "or restart them to begin a new site."
)
UNCHECKED = "Redis has restarted or failed over, and is being checked for lost writes."


class WritesPaused(RedisError):
    """A write was not sent. The pause ends by itself, unless it is `lasting`."""

    def __init__(self, cause: str, lasting: bool = False) -> None:
        super().__init__(cause)
        self.lasting = lasting


class Unconfirmed(RedisError):
    """The primary has the write, but too few replicas confirmed it in time."""


class WaitRefused(RedisError):
    """The node does not allow WAIT."""


class Safeguards(NamedTuple):
    """What all nodes of one database share."""

    prefix: str
    timeout: float
    check_durability: bool
    markers: Mapping[str, bytes]  # keys that keep their values unless their node is emptied
    is_admitted: Callable[[str], bool]  # whether a node with this run id may be written to
    on_connect: Callable[[], None]
    on_pause: Callable[[], None]


class Node:
    """Writes that wait for replicas have a connection of their own, so they delay no read."""

    def __init__(
        self, address: Address, topology: Topology, replicas: Replicas, safeguards: Safeguards
    ) -> None:
        self.run_id = ""  # changes when Redis restarts; empty if INFO is denied
        self.replicas = replicas
        self.found_at = time.monotonic()  # a node that becomes a primary again is made anew
        self._address = address
        self._topology = topology
        self._safeguards = safeguards
        self._fault = ""
        self._emptied = False
        self._marker = ""  # the key of one that this node holds
        self._paused_at: float | None = None
        self._direct, self._waiting = (
            BatchingConnection(topology.connection(address), safeguards.timeout, self._send)
            for _ in range(2)
        )

    @property
    def pause(self) -> WritesPaused | None:
        """Why this node takes no writes, if it takes none."""
        if self._emptied or self._fault:
            return WritesPaused(EMPTIED if self._emptied else self._fault, lasting=True)
        if shortage := self.replicas.shortage:
            return WritesPaused(shortage)
        return None if self._safeguards.is_admitted(self.run_id) else WritesPaused(UNCHECKED)

    @property
    def paused_seconds(self) -> float:
        return 0 if self._paused_at is None else time.monotonic() - self._paused_at

    @property
    def has_replicas(self) -> bool:
        """Whether it has replicas, or may get one at any moment."""
        return bool(self.replicas.needed or self.replicas.connected or self._topology.fails_over)

    def call(self, command: Command, key: str, access: Access) -> asyncio.Future[Any]:
        waits = access is Access.DURABLE and self.replicas.needed
        return (self._waiting if waits else self._direct).call(command, key, access)

    async def wait_out_pause(self) -> None:
        """Waits for a pause that has just begun, so that a short one fails no call."""
        while self._time_pause() and self.paused_seconds < self._safeguards.timeout:
            await asyncio.sleep(0.02)

    async def refresh(self) -> None:
        """Reads the node's settings and replicas again."""
        asked = [self.call(each, "", Access.READ) for each in self._inspection()]
        info, stats, *settings = await asyncio.gather(*asked)
        self._observe(info, stats)
        if settings and (found := parse_pairs(settings[0])):
            self._fault = durability_fault(self._address, found)
        self._choose_marker()
        if self.replicas.needs_review and not isinstance(info, RedisError):
            await self._review()
        self._time_pause()

    async def close(self) -> None:
        await self._direct.close()
        await self._waiting.close()

    async def _review(self) -> None:
        replicas, topology = self.replicas, self._topology
        if outlook := await topology.outlook(self._address, replicas.missing):
            replicas.review(outlook, await topology.resyncing(replicas.to_ask(outlook)))

    async def _send(self, connection: BatchingConnection, batch: list[Request]) -> list[Any]:
        if await connection.connect():
            await self._inspect(connection)
        if (pause := self._time_pause()) is None:
            return await self._exchange(connection, batch)
        reads = [] if self._emptied else [each for each in batch if each.access is Access.READ]
        replies = iter(await self._exchange(connection, reads))
        return [next(replies, pause) if each.access is Access.READ else pause for each in batch]

    async def _inspect(self, connection: BatchingConnection) -> None:
        """A new connection may lead to another Redis, so it is checked before any write."""
        self._safeguards.on_connect()
        self._choose_marker()
        server, info, stats, *settings = await self._guarded(
            connection, [("INFO", "server"), *self._inspection()]
        )
        self.run_id = parse_info(server).get("run_id", "")
        self._observe(info, stats)
        if settings:
            self._fault = durability_fault(self._address, parse_pairs(settings[0]))

    async def _exchange(self, connection: BatchingConnection, batch: list[Request]) -> list[Any]:
        commands, failure = [each.command for each in batch], None
        durable = self.has_replicas and [each for each in batch if each.access is Access.DURABLE]
        if durable:
            replies, failure = await self._replicated(connection, commands, durable[0].key)
        else:
            replies = await self._guarded(connection, commands)
        if self._emptied:  # or callers would be told that their games and players do not exist
            return [self.pause] * len(batch)
        if failure is None:
            return replies
        return [
            failure
            if each.access is Access.DURABLE and not isinstance(reply, RedisError)
            else reply
            for each, reply in zip(batch, replies, strict=True)
        ]

    async def _replicated(
        self, connection: BatchingConnection, commands: list[Command], key: str
    ) -> tuple[list[Any], RedisError | None]:
        """The replies, and why the writes do not count as done, if they do not."""
        needed, millis = self.replicas.needed, max(1, int(self._safeguards.timeout * 500))
        barrier = "EVAL", BARRIER, 1, barrier_key(self._safeguards.prefix, key)
        wait: list[Command] = [barrier, ("WAIT", needed, millis)] if needed else []
        reads: list[Command] = [READ_REPLICAS, *[READ_SYNCS] * self.replicas.alone]
        replies = await self._guarded(connection, [*commands, *wait, *reads])
        self._observe(*replies[-len(reads) :])
        written, confirmed = replies[len(commands) : -len(reads)] or (None, 0)
        del replies[len(commands) :]
        if self.replicas.came_and_went:
            return replies, Unconfirmed("A replica has just dropped out.")
        if isinstance(written, RedisError):
            return replies, written
        if isinstance(confirmed, RedisError):
            return replies, WaitRefused(f"it refuses WAIT ({confirmed}). Give --wait-replicas 0.")
        if confirmed < needed:
            self.replicas.note_unconfirmed()
            return replies, Unconfirmed(f"{confirmed} of {needed} replicas confirmed in time.")
        if confirmed < self.replicas.needed:  # one more has just come online
            return replies, (await self._replicated(connection, [], key))[1]
        return replies, None

    async def _guarded(self, connection: BatchingConnection, commands: list[Command]) -> list[Any]:
        """One round trip, which also finds out whether the node has been emptied."""
        if not (marker := self._marker):
            return await connection.exchange(commands) if commands else []
        found, *replies = await connection.exchange([("GET", marker), *commands])
        if not isinstance(found, RedisError):
            self._emptied = found != self._safeguards.markers[marker]
        return replies

    def _inspection(self) -> list[Command]:
        return [READ_REPLICAS, READ_SYNCS, *[READ_SETTINGS] * self._safeguards.check_durability]

    def _observe(self, replication: Any, stats: Any = None) -> None:
        if info := parse_info(replication):
            self.replicas.observe(parse_info(stats) | info)
            if not (self._topology.fails_over or self.replicas.strangers):
                self.replicas.review(NO_OUTLOOK)

    def _choose_marker(self) -> None:
        address_of = self._topology.address_of
        own = (key for key in self._safeguards.markers if address_of(key) == self._address)
        self._marker = next(own, "")

    def _time_pause(self) -> WritesPaused | None:
        """Notes when a pause begins, and has the database look into it."""
        if (pause := self.pause) is None:
            self._paused_at = None
        elif self._paused_at is None:
            self._paused_at = time.monotonic()
            self._safeguards.on_pause()
        return pause
