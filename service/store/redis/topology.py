"""Which Redis node holds a key: the only one, a Sentinel's primary, or a Cluster's shard."""

import random
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from redis.asyncio import Connection, Sentinel, SSLConnection
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.exceptions import RedisError

from rapsheet.service.errors import StartupError

Address = tuple[str, int]
# Sends a command to one node. The answer is its reply, or a `RedisError`.
Ask = Callable[[Address, tuple[str, ...]], Awaitable[Any]]

# Only these are taken from a URL, so that it cannot switch on retries or change reply shapes.
URL_OPTIONS = {"username", "password", "db"}
TLS_OPTIONS = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs", "ssl_check_hostname"}
SENTINEL_OPTIONS = {"sentinel_username", "sentinel_password"}
QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e"
URL_FORMS = (
    "redis://[USER:PASSWORD@]HOST:PORT[/DB], unix:///PATH, redis+sentinel://HOST:PORT,.../NAME[/DB]"
    " or redis+cluster://HOST:PORT,...; rediss for TLS; valkey and valkeys work too; "
    "percent-encode the password"
)


class Topology:
    """A single Redis. The subclasses differ in how they find their nodes."""

    def __init__(self, options: dict[str, Any], timeout: float) -> None:
        self._options = dict(options)
        self._connection_class = self._options.pop("connection_class", Connection)
        self._options |= {"protocol": 2, "retry": Retry(NoBackoff(), 0)}
        self._timeout = timeout
        path = self._options.get("path")
        host, port = self._options.pop("host", "localhost"), self._options.pop("port", 6379)
        self.primaries: list[Address] = [(path, 0) if path else (host, port)]

    def address_of(self, key: str) -> Address:
        return self.primaries[0]

    def connection(self, address: Address) -> Connection:
        place = {} if "path" in self._options else {"host": address[0], "port": address[1]}
        connection: Connection = self._connection_class(
            **self._options, **place, socket_timeout=None, socket_connect_timeout=self._timeout
        )
        return connection

    async def refresh(self, ask: Ask) -> None:
        """Finds out again where the primaries are, or raises `RedisError`."""

    async def close(self) -> None:
        """Closes the connections that `refresh` opened."""

    def as_cluster(self) -> "Topology":
        options = self._options | {"connection_class": self._connection_class}
        return ClusterTopology(options, self._timeout, self.primaries)


class SentinelTopology(Topology):
    def __init__(
        self, options: dict[str, Any], timeout: float, sentinels: list[Address], name: str
    ) -> None:
        login = {key.removeprefix("sentinel_"): options.pop(key, None) for key in SENTINEL_OPTIONS}
        super().__init__(options, timeout)
        self._name = name
        asking = {
            **self._options,
            **login,
            "db": 0,
            "ssl": self._connection_class is SSLConnection,
            "socket_timeout": timeout / 4,
            "socket_connect_timeout": timeout / 4,
        }
        self._sentinel: Any = Sentinel(sentinels, sentinel_kwargs=asking)

    async def refresh(self, ask: Ask) -> None:
        try:
            self.primaries = [await self._sentinel.discover_master(self._name)]
        except RedisError:  # whose text lists every client with its options
            raise RedisError(
                f"no Sentinel names a live primary for {self._name!r}. Check their addresses, "
                "that name, and sentinel_password."
            ) from None

    async def close(self) -> None:
        for sentinel in self._sentinel.sentinels:
            await sentinel.aclose()


class ClusterTopology(Topology):
    """Keeps slots as ranges: redis-py's own map holds up the event loop at every refresh."""

    def __init__(self, options: dict[str, Any], timeout: float, seeds: list[Address]) -> None:
        super().__init__(options, timeout)
        self.primaries = self._seeds = seeds
        self._replicas: list[Address] = []
        self._ranges: list[tuple[range, Address]] = []

    def address_of(self, key: str) -> Address:
        slot = key_slot(key.encode())
        for slots, address in self._ranges:
            if slot in slots:
                return address
        return self.primaries[0]  # which will say that nobody serves the slot

    async def refresh(self, ask: Ask) -> None:
        # Ask in a random order, so that one node with an outdated view is not always believed.
        primaries = random.sample(self.primaries, len(self.primaries))
        for address in dict.fromkeys([*primaries, *self._replicas, *self._seeds]):
            reply = await ask(address, ("CLUSTER", "SLOTS"))
            if reply and not isinstance(reply, RedisError):
                return self._read_slots(reply, address[0])
        raise reply or RedisError("the Cluster has no slots assigned.")

    def _read_slots(self, reply: list[Any], asked: str) -> None:
        self._ranges, self._replicas = [], []
        for first, last, *nodes in reply:
            # A node that does not know its own address gives none.
            found = [(host.decode() if host else asked, port) for host, port, *_ in nodes]
            self._ranges.append((range(first, last + 1), found[0]))
            self._replicas += found[1:]
        self.primaries = sorted({address for _, address in self._ranges})


def parse_topology(url: str, timeout: float) -> Topology:
    """The topology that a URL names. Errors never repeat the URL, which may hold a password."""
    with suppress(ValueError):
        scheme, _, rest = _unwrapped(url).partition("://")
        scheme, _, kind = scheme.lower().replace("valkey", "redis").partition("+")
        if not kind:
            return Topology(_options(f"{scheme}://{rest}", URL_OPTIONS), timeout)
        netloc, slash, path = rest.partition("?")[0].partition("/")
        login, at, hosts = netloc.rpartition("@")
        query = rest.removeprefix(netloc + slash + path)
        nodes = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
        default_port = 26379 if kind == "sentinel" else 6379
        seeds = [(node.hostname or "localhost", node.port or default_port) for node in nodes]
        name, _, db = path.partition("/")
        single = f"{scheme}://{login}{at}localhost/{db}{query}"
        if kind == "cluster" and name in ("", "0"):
            return ClusterTopology(_options(single, URL_OPTIONS), timeout, seeds)
        if kind == "sentinel" and name:
            options = _options(single, URL_OPTIONS | SENTINEL_OPTIONS)
            return SentinelTopology(options, timeout, seeds, unquote(name))
    raise StartupError(f"--redis is not a Redis URL. Write {URL_FORMS}.")


def _unwrapped(url: str) -> str:
    """Without the spaces and quotes around it, which Docker's env files and pasting leave in."""
    url = url.strip()
    if len(url) > 1 and url[0] in QUOTES and url[-1] in QUOTES:
        return _unwrapped(url[1:-1])
    return url


def _options(url: str, allowed: set[str]) -> dict[str, Any]:
    """Parses a URL strictly: redis-py takes one that it cannot read for database 0 on localhost."""
    parts = urlsplit(url)
    options: dict[str, Any] = dict(parse_url(url))
    if parts.scheme == "rediss":
        allowed = allowed | TLS_OPTIONS
    path_form = "/.+" if parts.scheme == "unix" else r"/?\d*"
    # An @ this late ends a password that was not escaped, and must not be shown as an option.
    if not re.fullmatch(path_form, parts.path) or "@" in parts.query + parts.fragment:
        raise ValueError
    if unknown := sorted(parse_qs(parts.query).keys() - allowed):
        raise StartupError(f"--redis has options that do not apply: {', '.join(unknown)}.")
    if options.get("ssl_cert_reqs") not in (None, "none", "optional", "required"):
        raise StartupError("--redis: ssl_cert_reqs is none, optional or required.")
    return options
