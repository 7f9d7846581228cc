"""Limits on connections, and the address that a caller is counted by. See docs/api.md."""

import os
import resource
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import unquote

from rapsheet.domain.refusal import quote
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.settings import CoreSettings

HANDSHAKE_SECONDS = 20  # TLS, and on the gRPC port HTTP/2's preface too
REQUEST_SECONDS = 20  # for an HTTP request's headers and body to arrive

# A proxy must be the one that closes a pooled connection, or its next request races our close.
# Common ones keep theirs for 60 to 600 seconds.
IDLE_SECONDS = 620

MAX_HEADER_BYTES = 64 * 1024  # room for a 16 KiB token, and for what browsers and proxies add
MAX_HEADER_LINES = 256

SPARE_FILES = 128  # for Redis, the archive, webhooks and the bots' processes
IDLE_CONNECTIONS = 10_000
IPV6_PREFIX = 64  # one subscriber has all of a /64
MAX_HOPS, MAX_HOP_LENGTH = 16, 80
PARSED_ADDRESSES = 4096


def connections_per_port() -> int:
    """Half of the spare file descriptors, so that neither port can starve the other."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = 2**30 if files == resource.RLIM_INFINITY else min(files, 2**30)
    return max(files - SPARE_FILES, files // 2) // 2


def max_http_connections(settings: CoreSettings) -> int:
    """A bound on their memory too. gRPC has none, since it cannot choose whom to drop."""
    return min(connections_per_port(), settings.max_streams + settings.max_calls + IDLE_CONNECTIONS)


class Addresses:
    """Believes `X-Forwarded-For` only from the proxies in `FORWARDED_ALLOW_IPS`, or on loopback."""

    def __init__(self) -> None:
        listed = os.environ.get("FORWARDED_ALLOW_IPS", "").strip().strip("'\"") or "127.0.0.1,::1"
        entries = listed.replace("*", "0.0.0.0/0,::/0").replace(",", " ").split()
        try:
            self._proxies = [ip_network(each, strict=False) for each in entries]
        except ValueError:
            example = "such as 10.0.0.0/8,192.168.1.7"
            message = f"FORWARDED_ALLOW_IPS: {quote(listed)} is no list of addresses, {example}."
            raise StartupError(message) from None

    def of_caller(self, peer: str, forwarded_for: str | None) -> str:
        """Each proxy appends its own peer, so the last entry that is no proxy is the caller."""
        hops = forwarded_for.rsplit(",", MAX_HOPS)[-MAX_HOPS:] if forwarded_for else []
        while hops and self._is_proxy(peer):
            if _parse(hop := hops.pop().strip()[:MAX_HOP_LENGTH]):
                peer = hop
            elif hop:  # such as `unknown`; the caller may have forged what comes before
                break
        return quota_address(peer)

    def _is_proxy(self, peer: str) -> bool:
        address = _parse(peer)
        return address is not None and any(address in network for network in self._proxies)


def grpc_peer(peer: str) -> str:
    """gRPC writes a URI, such as `ipv6:%5B::1%5D:4711`."""
    return unquote(peer.partition(":")[2]).rpartition(":")[0]


@lru_cache(PARSED_ADDRESSES)
def quota_address(host: str) -> str:
    address = _parse(host)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), IPV6_PREFIX), strict=False))
    return str(address or "unknown")


@lru_cache(PARSED_ADDRESSES)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """Takes brackets and a port too. An IPv4-mapped IPv6 address comes back as IPv4."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
