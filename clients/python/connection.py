"""The gRPC channel to a server, with authentication, deadlines, keepalive and retries."""

import asyncio
import random
from collections.abc import AsyncGenerator, Awaitable, Callable
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

import grpc
from cachetools import LRUCache

from rapsheet.client.errors import NO_ANSWER, from_call
from rapsheet.domain.refusal import Invalid, NotNow, Unavailable
from rapsheet.v1.admin_service_pb2_grpc import AdminServiceStub
from rapsheet.v1.game_service_pb2_grpc import GameServiceStub
from rapsheet.v1.player_service_pb2_grpc import PlayerServiceStub
from rapsheet.v1.query_service_pb2_grpc import QueryServiceStub

if TYPE_CHECKING:  # these exist only in the stubs
    from rapsheet.v1.admin_service_pb2_grpc import AdminServiceAsyncStub
    from rapsheet.v1.game_service_pb2_grpc import GameServiceAsyncStub
    from rapsheet.v1.player_service_pb2_grpc import PlayerServiceAsyncStub
    from rapsheet.v1.query_service_pb2_grpc import QueryServiceAsyncStub

DEFAULT_SERVER = "127.0.0.1:50051"
FIRST_PAUSE, MAX_PAUSE = 0.05, 2.0
READ_TIMEOUT = 90  # seconds; every stream has heartbeats well within this
MAX_FRESHNESS_TOKENS = 256
CHANNEL_OPTIONS = {
    "grpc.keepalive_time_ms": 30_000,  # a server hangs up on clients that ping much more often
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.max_pings_without_data": 0,
    "grpc.http2.bdp_probe": 0,  # updates are small, and the server would answer a ping for most
    "grpc.http2.lookahead_bytes": 4 * 1024**2,  # without those probes, the window never grows
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 2_000,
    "grpc.max_receive_message_length": 64 * 1024**2,
    "grpc.use_local_subchannel_pool": 1,  # or a new client would inherit an old one's back-off
}

Request = TypeVar("Request")
Response = TypeVar("Response")


class Backoff:
    """Exponential backoff with jitter, which gives up after `patience` seconds of failures."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._give_up_at: float | None = None
        self._pause = FIRST_PAUSE

    def reset(self) -> None:
        self._give_up_at, self._pause = None, FIRST_PAUSE

    async def pause_or_raise(self, failure: Exception) -> None:
        self._give_up_at = self._give_up_at or monotonic() + self._patience
        left = self._give_up_at - monotonic()
        if left <= 0 or not isinstance(failure, Unavailable):
            raise failure from None
        await asyncio.sleep(min(left, self._pause * _JITTER.uniform(0.5, 1)))
        self._pause = min(2 * self._pause, MAX_PAUSE)


class Connection:
    def __init__(
        self,
        server: str,
        token: str,
        tls: bool | grpc.ChannelCredentials,
        timeout: float,
        patience: float,
    ) -> None:
        self.server = server
        self.token = token
        self.timeout = timeout
        self.patience = patience
        self.freshness_tokens: LRUCache[str, str] = LRUCache(MAX_FRESHNESS_TOKENS)  # by game id
        self._tls = tls

    @cached_property
    def channel(self) -> grpc.aio.Channel:
        """The channel. It is opened at the first call, so that it belongs to the calling loop."""
        options = list(CHANNEL_OPTIONS.items())
        if self._tls is False:
            return grpc.aio.insecure_channel(self.server, options)
        credentials = grpc.ssl_channel_credentials() if self._tls is True else self._tls
        return grpc.aio.secure_channel(self.server, credentials, options)

    @cached_property
    def games(self) -> "GameServiceAsyncStub":
        return GameServiceStub(self.channel)

    @cached_property
    def players(self) -> "PlayerServiceAsyncStub":
        return PlayerServiceStub(self.channel)

    @cached_property
    def queries(self) -> "QueryServiceAsyncStub":
        return QueryServiceStub(self.channel)

    @cached_property
    def admin(self) -> "AdminServiceAsyncStub":
        return AdminServiceStub(self.channel)

    @property
    def metadata(self) -> tuple[tuple[str, str], ...]:
        if not (self.token.isascii() and self.token.isprintable()):
            raise Invalid("BAD_TOKEN", "The token has characters that no token has; copy it again.")
        return (("authorization", f"Bearer {self.token}"),) if self.token else ()

    async def close(self) -> None:
        if "channel" in vars(self):
            await self.channel.close(None)

    async def call(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]", request: Request
    ) -> Response:
        """Makes a unary call. Retries keep the command id, so a write takes effect once."""
        response = await self.with_retries(
            lambda: method(request, timeout=self.timeout, metadata=self.metadata)
        )
        write: Any = response
        if token := getattr(write, "freshness_token", ""):
            self.freshness_tokens[write.game.id] = token
        return response

    async def query(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Any, Response]", request: Any
    ) -> Response:
        """Makes a query with the freshness tokens, so that it reflects our own writes."""
        request.freshness_tokens[:] = self.freshness_tokens.values()
        try:
            return await self.call(method, request)
        except NotNow as refusal:
            if refusal.reason != "HISTORY_DIVERGED":
                raise
        # The store has lost a write of ours. Its token would fail every query from now on.
        self.freshness_tokens.clear()
        request.ClearField("freshness_tokens")
        return await self.call(method, request)

    async def with_retries(self, attempt: Callable[[], Awaitable[Response]]) -> Response:
        """Repeats `attempt` while the server is unavailable, for up to `patience` seconds."""
        backoff = Backoff(self.patience)
        while True:
            try:
                return await attempt()
            except grpc.aio.AioRpcError as error:
                await backoff.pause_or_raise(from_call(error, self.server))

    async def stream(self, resume: Callable[[], Awaitable[Any]]) -> AsyncGenerator[Any, None]:
        """Yields a stream's messages, and calls `resume` to reopen it whenever it breaks."""
        backoff = Backoff(self.patience)
        while True:
            failure: Exception = Unavailable(NO_ANSWER, f"No server answers at {self.server}.")
            call = None
            try:
                async with asyncio.timeout(self.timeout):
                    call = await resume()
                while (message := await _read(call)) is not grpc.aio.EOF:
                    backoff.reset()
                    yield message
            except grpc.aio.AioRpcError as error:
                failure = from_call(error, self.server)
            except TimeoutError:
                pass
            finally:
                if call:
                    call.cancel()
            await backoff.pause_or_raise(failure)

    def watch(self, method: Any, request: Callable[[], object]) -> AsyncGenerator[Any, None]:
        """Yields a server stream's messages. `request` builds the request for each reconnect."""

        async def resume() -> Any:
            return method(request(), metadata=self.metadata)

        return self.stream(resume)


async def _read(call: Any) -> Any:
    async with asyncio.timeout(READ_TIMEOUT):
        return await call.read()


_JITTER = random.SystemRandom()  # leaves the caller's seeded `random` alone
