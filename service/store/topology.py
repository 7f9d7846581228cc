"""Which Redis node holds a key: the only one, a Sentinel's primary, or a Cluster's shard."""

from functools import lru_cache
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import Connection, RedisCluster, Sentinel, SSLConnection
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from rapsheet.service.startup import StartupError

Address = tuple[str, int]

# Only these are taken from a URL, so that it cannot switch on retries or change reply shapes.
URL_OPTIONS = {"username", "password", "db", "host", "port", "path", "connection_class"}
TLS_OPTIONS = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs", "ssl_check_hostname"}
SENTINEL_OPTIONS = {"sentinel_username", "sentinel_password"}
URL_FORMS = (
    "redis://[USER:PASSWORD@]HOST:PORT[/DB], unix:///PATH, redis+sentinel://HOST:PORT,.../NAME[/DB]"
    " or redis+cluster://HOST:PORT,...; rediss for TLS"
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

    async def refresh(self) -> None:
        """Asks again where the primaries are."""

    async def close(self) -> None:
        """Closes the connections used for asking."""

    def as_cluster(self) -> "Topology":
        options = self._options | {"connection_class": self._connection_class}
        return ClusterTopology(options, self._timeout, self.primaries)

    def _discovery_options(self) -> dict[str, Any]:
        return self._options | {
            "ssl": self._connection_class is SSLConnection,
            "socket_timeout": self._timeout / 4,
            "socket_connect_timeout": self._timeout / 4,
        }


class SentinelTopology(Topology):
    def __init__(
        self, options: dict[str, Any], timeout: float, sentinels: list[Address], name: str
    ) -> None:
        login = {key.removeprefix("sentinel_"): options.pop(key, None) for key in SENTINEL_OPTIONS}
        super().__init__(options, timeout)
        self._name = name
        asking = self._discovery_options() | login | {"db": 0}
        self._sentinel: Any = Sentinel(sentinels, sentinel_kwargs=asking)

    async def refresh(self) -> None:
        self.primaries = [await self._sentinel.discover_master(self._name)]

    async def close(self) -> None:
        for sentinel in self._sentinel.sentinels:
            await sentinel.aclose()


class ClusterTopology(Topology):
    def __init__(self, options: dict[str, Any], timeout: float, seeds: list[Address]) -> None:
        super().__init__(options, timeout)
        self._cluster: Any = RedisCluster(
            startup_nodes=[ClusterNode(*seed) for seed in seeds],
            dynamic_startup_nodes=True,
            **self._discovery_options(),
        )
        self._address_of_tag = lru_cache(1024)(self._look_up)

    def address_of(self, key: str) -> Address:
        return self._address_of_tag(key[: key.find("}") + 1] or key)

    def _look_up(self, key: str) -> Address:
        node = self._cluster.get_node_from_key(key)
        return node.host, node.port

    async def refresh(self) -> None:
        await self._cluster.nodes_manager.initialize()
        self.primaries = [(node.host, node.port) for node in self._cluster.get_primaries()]
        self._address_of_tag.cache_clear()

    async def close(self) -> None:
        await self._cluster.nodes_manager.aclose()
        await self._cluster.nodes_manager.aclose("startup_nodes")
        await self._cluster.aclose()


def parse_topology(url: str, timeout: float) -> Topology:
    """Errors never repeat the URL, which may hold a password."""
    try:
        scheme, _, rest = url.partition("://")
        scheme, _, kind = scheme.lower().partition("+")
        if not kind:
            return Topology(_options(url, URL_OPTIONS), timeout)
        netloc, slash, path = rest.partition("?")[0].partition("/")
        login, at, hosts = netloc.rpartition("@")
        query = rest.removeprefix(netloc + slash + path)
        nodes = [urlsplit(f"//{host}") for host in hosts.split(",")]
        default_port = 26379 if kind == "sentinel" else 6379
        seeds = [(node.hostname or "localhost", node.port or default_port) for node in nodes]
        name, _, db = path.partition("/")
        single = f"{scheme}://{login}{at}localhost/{db}{query}"
        if kind == "cluster":
            return ClusterTopology(_options(single, URL_OPTIONS), timeout, seeds)
        if kind == "sentinel" and name:
            options = _options(single, URL_OPTIONS | SENTINEL_OPTIONS)
            return SentinelTopology(options, timeout, seeds, unquote(name))
    except ValueError:
        pass
    raise StartupError(f"--redis is not a Redis URL. Write {URL_FORMS}.")


def _options(url: str, allowed: set[str]) -> dict[str, Any]:
    options: dict[str, Any] = dict(parse_url(url))
    if options.get("connection_class") is SSLConnection:
        allowed = allowed | TLS_OPTIONS
    if unknown := sorted(options.keys() - allowed):
        raise StartupError(f"--redis has options that do not apply: {', '.join(unknown)}.")
    return options
