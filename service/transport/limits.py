"""Limits on a connection, for both ports. docs/proxies.md lists them for operators."""

import resource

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


def connections_per_port() -> int:
    """So that neither port can take the other's file descriptors, or the server's own."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = 2**30 if files == resource.RLIM_INFINITY else min(files, 2**30)
    return max(files - SPARE_FILES, files // 2) // 2


def max_http_connections(settings: CoreSettings) -> int:
    """This bounds their memory too. gRPC gets no such bound, as it cannot share room out."""
    return min(connections_per_port(), settings.max_streams + settings.max_calls + IDLE_CONNECTIONS)
