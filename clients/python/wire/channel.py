"""A gRPC channel over several server addresses, of which one is in use at a time."""

from collections.abc import Callable
from functools import cache, partialmethod
from typing import Any

import grpc

from rapsheet.client.wire.forking import is_grpc_usable, require_usable_grpc
from rapsheet.client.wire.pasted import Address

CHANNEL_OPTIONS = {
    "grpc.keepalive_time_ms": 20_000,  # a server hangs up on pings less than 10 s apart
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.ping_timeout_ms": 10_000,  # detects a dead link; the default is a minute
    "grpc.http2.max_pings_without_data": 0,
    "grpc.http2.bdp_probe": 0,  # updates are small, so most would cost an extra ping
    "grpc.http2.lookahead_bytes": 4 * 1024**2,  # without those probes, the window never grows
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 2_000,
    "grpc.max_receive_message_length": 64 * 1024**2,
    "grpc.use_local_subchannel_pool": 1,  # so a new client starts without an old one's back-off
}


class FailoverChannel:
    """Stands in for a channel in generated stubs, and sends each call to the current address.

    gRPC's own address lists would not do: they take no host names, and move on only when a
    connection fails, not when a server answers that it is unavailable.
    """

    def __init__(self, addresses: list[Address], tls: bool | grpc.ChannelCredentials) -> None:
        require_usable_grpc()
        self.addresses = addresses
        self.current = 0  # an index into `addresses`
        self._tls = tls
        self._channels: list[grpc.aio.Channel] = []

    def fail_over(self, failed: int) -> None:
        """Moves on to the next address, unless a concurrent call has done so already."""
        if self.current == failed:
            self.current = (failed + 1) % len(self.addresses)

    async def close(self) -> None:
        if is_grpc_usable():
            for channel in self._channels:
                await channel.close(None)

    def _method(self, kind: str, *args: Any, **kwargs: Any) -> Callable[..., Any]:
        @cache
        def bound_to(index: int) -> Any:
            # Channels are made at the first call, so that they belong to the calling event loop.
            # Each connects only once it is used.
            self._channels = self._channels or [self._open(each) for each in self.addresses]
            return getattr(self._channels[index], kind)(*args, **kwargs)

        def call(*request: Any, **options: Any) -> Any:
            require_usable_grpc()
            return bound_to(self.current)(*request, **options)

        return call

    unary_unary = partialmethod(_method, "unary_unary")
    unary_stream = partialmethod(_method, "unary_stream")
    stream_stream = partialmethod(_method, "stream_stream")

    def _open(self, address: Address) -> grpc.aio.Channel:
        options, tls = list(CHANNEL_OPTIONS.items()), self._tls or address.tls
        if tls is False:
            return grpc.aio.insecure_channel(address.target, options)
        credentials = grpc.ssl_channel_credentials() if tls is True else tls
        return grpc.aio.secure_channel(address.target, credentials, options)
