"""Sends commands and scripts to the right Redis node, in any topology."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha1
from typing import Any

from redis.exceptions import MovedError, NoScriptError, OutOfMemoryError, ReadOnlyError, RedisError

from rapsheet.domain.refusal import Exhausted, Refusal
from rapsheet.service.errors import StoreUnavailable
from rapsheet.service.locales import text
from rapsheet.service.store.redis.connection import Argument, BatchingConnection
from rapsheet.service.store.redis.topology import Address, Topology
from rapsheet.service.telemetry.logging import log
from rapsheet.service.telemetry.tracing import trace_redis

TOPOLOGY_SECONDS = 1.0


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode()).hexdigest()


class Database:
    """Holds one connection to each node, and a second if writes wait for replicas.

    Blocking commands are not supported. Every failure is a `Refusal`; after `StoreUnavailable`, a
    write may or may not have happened. A `durable` write waits for `wait_replicas` replicas: use it
    for writes that are acknowledged to a caller.
    """

    def __init__(self, topology: Topology, timeout: float, wait_replicas: int = 0) -> None:
        self.topology = topology
        self.wait_replicas = wait_replicas
        # Rises with each new connection: whatever was read before may since have been lost.
        self.epoch = 0
        self._timeout = timeout
        self._connections: dict[tuple[Address, int], BatchingConnection] = {}
        self._demoted: set[Address] = set()

    async def call(self, name: str, key: str, *arguments: Argument, durable: bool = False) -> Any:
        """A command whose first argument is its key."""
        return _checked(await self._send(key, (name, key, *arguments), durable))

    async def run(
        self,
        script: Script,
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        durable: bool = False,
    ) -> Any:
        """A script, whose keys must share a hash tag."""
        rest = len(keys), *keys, *arguments
        reply = await self._send(keys[0], ("EVALSHA", script.sha, *rest), durable)
        if isinstance(reply, NoScriptError):
            reply = await self._send(keys[0], ("EVAL", script.source, *rest), durable)
        return _checked(reply)

    async def on_primaries(self, *command: Argument) -> list[Any]:
        """A command without a key, sent to every primary."""
        calls = [self._connection(address, 0).call(command) for address in self.topology.primaries]
        return [_checked(reply) for reply in await asyncio.gather(*calls)]

    async def find_primaries(self) -> None:
        await self.topology.refresh(
            lambda address, command: self._connection(address, 0).call(command)
        )

    async def follow_topology(self) -> None:
        """Asks for the primaries every second, since a demoted one can go on answering."""
        while True:
            await asyncio.sleep(TOPOLOGY_SECONDS)
            try:
                await self._update_connections()
            except Exception as error:  # nobody awaits this task, so it must not end
                log.error("Following Redis's topology failed; trying again.", exc_info=error)

    async def close(self) -> None:
        while self._connections:
            await self._connections.popitem()[1].close()
        await self.topology.close()

    async def _update_connections(self) -> None:
        with suppress(RedisError, OSError):  # the monitor reports an outage
            await self.find_primaries()
        # A hosted Redis fails over by pointing its name elsewhere: that takes a new connection.
        kept, self._demoted = set(self.topology.primaries) - self._demoted, set()
        for unused in [each for each in self._connections if each[0] not in kept]:
            await self._connections.pop(unused).close()

    async def _send(self, key: str, command: Sequence[Argument], durable: bool) -> Any:
        address, replicas = self.topology.address_of(key), self.wait_replicas if durable else 0
        pending = self._connection(address, replicas).call(command)
        trace_redis(pending, command[0], key, address)
        reply = await pending
        if isinstance(reply, MovedError):  # it has not run, so it is safe to send again
            reply = await self._connection((reply.host, reply.port), replicas).call(command)
        elif isinstance(reply, ReadOnlyError):
            self._demoted.add(address)
        return reply

    def _connection(self, address: Address, replicas: int) -> BatchingConnection:
        connection = self._connections.get((address, replicas))
        if connection is None:
            connection = BatchingConnection(
                self.topology.connection(address), self._timeout, replicas, self._connected
            )
            self._connections[address, replicas] = connection
        return connection

    def _connected(self) -> None:
        self.epoch += 1


def _checked(reply: Any) -> Any:
    if isinstance(reply, RedisError):
        raise _refusal(reply)
    return reply


def _refusal(error: RedisError) -> Refusal:
    if isinstance(error, OutOfMemoryError):
        return Exhausted(
            "STORE_FULL", text("The store is full and nothing was written; try later.")
        )
    return StoreUnavailable(error)
