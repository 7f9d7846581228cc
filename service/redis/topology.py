"""Which Redis node holds a key, and which replicas could take that node's place."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from redis.asyncio import Connection, SSLConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from rapsheet.service.redis.connection import BatchingConnection, Command, Request, parse_info

Address = tuple[str, int]
# Sends a command to one node. The answer is its reply, or a `RedisError`.
Ask = Callable[[Address, Command], Awaitable[Any]]

ASK_SECONDS = 0.5  # for a node that may well be dead, when writes may be waiting


class Candidate(NamedTuple):
    """A replica, as Sentinel or the Cluster sees it."""

    priority: float  # the lowest is promoted; infinite for one that never is
    reachable: bool
    follows: bool  # it has been a replica of this primary, not only of an earlier one
    silent_seconds: float
    was_linked: bool = False  # it is known to have synced before, so a sync is not its first


class Outlook(NamedTuple):
    """What a failover of one primary could do."""

    settled: bool  # most Sentinels or primaries have answered, and see no failover
    eligible_seconds: float  # for how long a replica that has dropped out can still be promoted
    candidates: Mapping[Address, Candidate] | None  # None if nobody can be asked
    promoted: frozenset[Address] = frozenset()  # those that are primaries, or may be
    survivors: frozenset[Address] = frozenset()  # live replicas of the primary before this one


# For a single Redis: a provider or a person may fail it over, and neither can be asked.
NO_OUTLOOK = Outlook(settled=True, eligible_seconds=30, candidates=None)


class NodeTlsConnection(SSLConnection):
    """Also accepts a certificate for a name in the URL, as hosted nodes announce IP addresses."""

    def __init__(self, seed_names: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self._names = list(dict.fromkeys([self.host, *seed_names]))

    def _connection_arguments(self) -> Mapping[str, Any]:
        return {**super()._connection_arguments(), "server_hostname": self._names[0]}

    async def _connect(self) -> None:
        for _ in self._names[1:]:
            try:
                return await super()._connect()  # type: ignore[no-untyped-call,no-any-return]
            except ssl.SSLCertVerificationError:
                self._names.append(self._names.pop(0))
        return await super()._connect()  # type: ignore[no-untyped-call,no-any-return]


class Topology:
    """A single Redis. The subclasses differ in how they find their nodes."""

    fails_over = False  # by means that can be asked for an `outlook`

    def __init__(
        self, options: Mapping[str, Any], timeout: float, seeds: Sequence[Address] = ()
    ) -> None:
        """`options` are redis-py's, and `seeds` the addresses in a URL that has several."""
        self.options = dict(options)
        self.timeout = timeout
        path, host = options.get("path"), self.options.pop("host", "localhost")
        port = self.options.pop("port", 6379)
        self.primaries: list[Address] = list(seeds) or [(path, 0) if path else (host, port)]
        self._seeds = self.primaries

    def address_of(self, key: str) -> Address:
        return self.primaries[0]

    def connection(self, address: Address, **overrides: Any) -> Connection:
        options: dict[str, Any] = (
            self.options | overrides | {"protocol": 2, "retry": Retry(NoBackoff(), 0)}
        )
        options |= {"socket_timeout": None, "socket_connect_timeout": self.timeout}
        if "path" not in options:
            options |= {"host": address[0], "port": address[1]}
        kind: Any = options.pop("connection_class", Connection)
        if kind is SSLConnection:
            return NodeTlsConnection([host for host, _ in self._seeds], **options)
        connection: Connection = kind(**options)
        return connection

    async def refresh(self, ask: Ask) -> None:
        """Finds out again where the primaries are, or raises `RedisError`."""

    async def outlook(self, primary: Address, missing: Sequence[Address]) -> Outlook | None:
        """What a failover could do now. None if no Sentinel or Cluster node has answered."""
        return NO_OUTLOOK

    async def resyncing(self, syncing: Sequence[Address]) -> dict[Address, float]:
        """Those of these replicas that have synced before, with the seconds since they lost touch.

        Their primary does not know that after a restart, so each is asked itself.
        """
        found = await self._replication_field(syncing, "master_link_down_since_seconds")
        return {address: int(seconds) for address, seconds in found.items() if seconds.isdigit()}

    async def close(self) -> None:
        """Closes the connections that `refresh` opened."""

    async def _promoted(self, replicas: Sequence[Address]) -> frozenset[Address]:
        roles = await self._replication_field(replicas, "role")
        return frozenset(address for address, role in roles.items() if role == "master")

    async def _replication_field(self, nodes: Sequence[Address], name: str) -> dict[Address, str]:
        replies = await asyncio.gather(*[self._ask_once(n, ("INFO", "replication")) for n in nodes])
        return {n: parse_info(reply).get(name, "") for n, reply in zip(nodes, replies, strict=True)}

    async def _ask_once(self, address: Address, command: Command) -> Any:
        """The reply, or None. It has a connection of its own, and a short time limit."""
        connection = self.connection(address)
        try:
            with suppress(RedisError, OSError):
                async with asyncio.timeout(ASK_SECONDS):
                    await connection.send_command(*command)
                    return await connection.read_response()
            return None
        finally:
            await connection.disconnect(nowait=True)


async def send_plainly(connection: BatchingConnection, batch: list[Request]) -> list[Any]:
    await connection.connect()
    return await connection.exchange([each.command for each in batch])
