"""Redis as the rest of the service sees it: raw commands and scripts, in any topology."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha1
from typing import Any

from redis.exceptions import MovedError, NoScriptError, OutOfMemoryError, ReadOnlyError, RedisError

from rapsheet.domain.refusal import Exhausted, Refusal, Unavailable
from rapsheet.service.store.lane import Argument, Lane
from rapsheet.service.store.topology import Address, Topology

TOPOLOGY_SECONDS = 1.0


class StoreUnavailable(Unavailable):
    """`cause` is for the operator's log, not for the caller."""

    def __init__(self, cause: Exception) -> None:
        message = "The store did not confirm this; send it again, with the same command_id if any."
        super().__init__("STORE_UNAVAILABLE", message)
        self.cause = cause


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode()).hexdigest()


class Database:
    """Holds one connection a node, and a second if writes wait for replicas.

    Commands never block. Every failure is a `Refusal`; after `StoreUnavailable`, a write may or may
    not have happened. `durable` marks writes that a caller is told about.
    """

    def __init__(self, topology: Topology, timeout: float, wait_replicas: int = 0) -> None:
        self.topology = topology
        self.wait_replicas = wait_replicas
        # Rises with each new connection: whatever was read before may since have been lost.
        self.epoch = 0
        self._timeout = timeout
        self._lanes: dict[tuple[Address, int], Lane] = {}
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
        calls = [self._lane(address, 0).call(command) for address in self.topology.primaries]
        return [_checked(reply) for reply in await asyncio.gather(*calls)]

    async def find_primaries(self) -> None:
        await self.topology.refresh(lambda address, command: self._lane(address, 0).call(command))

    async def follow_topology(self) -> None:
        """Runs for good. A demoted primary can go on answering, so errors alone are no guide."""
        while True:
            await asyncio.sleep(TOPOLOGY_SECONDS)
            with suppress(RedisError, OSError):
                await self.find_primaries()
            # A hosted Redis fails over by pointing its name elsewhere: that takes a new connection.
            kept, self._demoted = set(self.topology.primaries) - self._demoted, set()
            for place in [place for place in self._lanes if place[0] not in kept]:
                await self._lanes.pop(place).close()

    async def close(self) -> None:
        while self._lanes:
            await self._lanes.popitem()[1].close()
        await self.topology.close()

    async def _send(self, key: str, command: Sequence[Argument], durable: bool) -> Any:
        address, replicas = self.topology.address_of(key), self.wait_replicas if durable else 0
        reply = await self._lane(address, replicas).call(command)
        if isinstance(reply, MovedError):  # it has not run, so it is safe to send again
            reply = await self._lane((reply.host, reply.port), replicas).call(command)
        elif isinstance(reply, ReadOnlyError):
            self._demoted.add(address)
        return reply

    def _lane(self, address: Address, replicas: int) -> Lane:
        lane = self._lanes.get((address, replicas))
        if lane is None:
            lane = Lane(self.topology.connection(address), self._timeout, replicas, self._connected)
            self._lanes[address, replicas] = lane
        return lane

    def _connected(self) -> None:
        self.epoch += 1


def _checked(reply: Any) -> Any:
    if isinstance(reply, RedisError):
        raise _refusal(reply)
    return reply


def _refusal(error: RedisError) -> Refusal:
    if isinstance(error, OutOfMemoryError):
        return Exhausted("STORE_FULL", "The store is full and nothing was written; try later.")
    return StoreUnavailable(error)
