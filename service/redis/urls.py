"""Reads a Redis URL as people type it."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from redis.asyncio.connection import parse_url

from rapsheet.service.core.errors import StartupError
from rapsheet.service.redis.cluster import ClusterTopology
from rapsheet.service.redis.sentinel import SENTINEL_OPTIONS, SentinelTopology
from rapsheet.service.redis.topology import Topology

# Only these are taken from a URL, so that it cannot switch on retries or change reply shapes.
URL_OPTIONS = {"username", "password", "db"}
TLS_OPTIONS = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs", "ssl_check_hostname"}
QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e"
URL_FORMS = (
    "redis://[USER:PASSWORD@]HOST:PORT[/DB], unix:///PATH, redis+sentinel://HOST:PORT,.../NAME[/DB]"
    " or redis+cluster://HOST:PORT,...; rediss for TLS; valkey and valkeys work too; "
    "percent-encode the password"
)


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
    """Parses a URL strictly. With a malformed one, redis-py uses database 0 on localhost."""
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
