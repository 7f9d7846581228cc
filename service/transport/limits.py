"""Limits on a connection, for both ports. docs/proxies.md lists them for operators."""

HANDSHAKE_SECONDS = 20  # TLS, and on the gRPC port HTTP/2's preface too
REQUEST_SECONDS = 20  # for an HTTP request's headers and body to arrive

# A proxy must be the one that closes a pooled connection, or its next request races our close.
# Common ones keep theirs for 60 to 600 seconds.
IDLE_SECONDS = 620

MAX_HEADER_BYTES = 64 * 1024  # room for a 16 KiB token, and for what browsers and proxies add
