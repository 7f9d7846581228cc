"""Calls and streams to a server, with authentication, deadlines, retries and failover."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

import grpc
from cachetools import LRUCache

from rapsheet.client.locales import text
from rapsheet.client.wire.backoff import Backoff
from rapsheet.client.wire.channel import FailoverChannel
from rapsheet.client.wire.errors import from_call, no_answer
from rapsheet.client.wire.pasted import parse_addresses, parse_token
from rapsheet.domain.language import LANGUAGE_HEADER
from rapsheet.domain.refusal import Invalid, NotNow, Refusal, Unavailable
from rapsheet.v1.admin_service_pb2_grpc import AdminServiceStub
from rapsheet.v1.game_service_pb2_grpc import GameServiceStub
from rapsheet.v1.ledger_service_pb2_grpc import LedgerServiceStub
from rapsheet.v1.player_service_pb2_grpc import PlayerServiceStub
from rapsheet.v1.query_service_pb2_grpc import QueryServiceStub

if TYPE_CHECKING:  # these exist only in the stubs
    from rapsheet.v1.admin_service_pb2_grpc import AdminServiceAsyncStub
    from rapsheet.v1.game_service_pb2_grpc import GameServiceAsyncStub
    from rapsheet.v1.ledger_service_pb2_grpc import LedgerServiceAsyncStub
    from rapsheet.v1.player_service_pb2_grpc import PlayerServiceAsyncStub
    from rapsheet.v1.query_service_pb2_grpc import QueryServiceAsyncStub

DEFAULT_SERVER = "127.0.0.1:50051"
READ_TIMEOUT = 40  # seconds; by default a server sends a heartbeat after 30
MAX_FRESHNESS_TOKENS = 256

# The ports of the running `LocalServer`s of this process that have a seed. They drop client seeds.
# No server's own word would do: a cheating one would say the same.
SEEDED_PORTS: set[int] = set()

Request = TypeVar("Request")
Response = TypeVar("Response")


class Connection:
    def __init__(
        self,
        server: str | Sequence[str],
        token: str,
        tls: bool | grpc.ChannelCredentials,
        timeout: float,
        patience: float,
        language: str,
    ) -> None:
        self.token = parse_token(token)
        # gRPC headers must be printable ASCII. No language tag is anything else, so use English.
        self.language = language.strip() if language.isascii() and language.isprintable() else ""
        self.timeout = timeout
        self.patience = patience
        self.freshness_tokens: LRUCache[str, str] = LRUCache(MAX_FRESHNESS_TOKENS)  # by game id
        self._channel = FailoverChannel(parse_addresses(server), tls)
        self._exposed = [x for x in self._channel.addresses if x.exposes_tokens and not tls]
        channel = cast(grpc.aio.Channel, self._channel)
        self.games: GameServiceAsyncStub = GameServiceStub(channel)
        self.players: PlayerServiceAsyncStub = PlayerServiceStub(channel)
        self.queries: QueryServiceAsyncStub = QueryServiceStub(channel)
        self.ledger: LedgerServiceAsyncStub = LedgerServiceStub(channel)
        self.admin: AdminServiceAsyncStub = AdminServiceStub(channel)

    @property
    def metadata(self) -> tuple[tuple[str, str], ...]:
        if not (self.token.isascii() and self.token.isprintable()):
            raise Invalid(
                "BAD_TOKEN", text("The token has characters that no token has; copy it again.")
            )
        if self.token:
            self.require_privacy()
        login = (("authorization", f"Bearer {self.token}"),) if self.token else ()
        return (*login, (LANGUAGE_HEADER, self.language)) if self.language else login

    @property
    def is_seeded(self) -> bool:
        return all(
            each.port in SEEDED_PORTS and each.host in ("127.0.0.1", "::1", "localhost")
            for each in self._channel.addresses
        )

    def require_privacy(self) -> None:
        """Raises `Invalid` if a token, sent or received, could be read on its way."""
        for address in self._exposed:
            message = text(
                "A token would travel to {address} unencrypted. Give https://{address}, "
                "or else http://{address} if you trust the network.",
                address=address.canonical,
            )
            raise Invalid("BAD_ADDRESS", message)

    async def close(self) -> None:
        await self._channel.close()

    async def call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]",
        request: Request,
        refused: Refusal | None = None,
    ) -> Response:
        """Makes a unary call. Retries keep the command id, so a write takes effect once."""
        response = await self.with_retries(
            lambda: method(request, timeout=self.timeout, metadata=self.metadata), refused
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

    async def with_retries(
        self,
        attempt: Callable[[], Awaitable[Response]],
        refused: Refusal | None = None,
        final: str | None = None,
    ) -> Response:
        """Repeats `attempt` while the server is away or says to wait, for `patience` seconds.

        `refused` is the answer to a first attempt that the caller has made by other means. A
        refusal with the `final` reason is raised once every address has been tried.
        """
        backoff = self._backoff(final)
        if refused:
            await backoff.pause_or_raise(refused)
        while True:
            address, token = self._channel.current, self.token
            try:
                return await attempt()
            except (grpc.aio.AioRpcError, TimeoutError) as error:
                await self._prepare_retry(error, address, token, backoff)

    async def stream(self, resume: Callable[[], Awaitable[Any]]) -> AsyncGenerator[Any, None]:
        """Yields a stream's messages, and calls `resume` to reopen it whenever it breaks."""
        backoff = self._backoff()
        while True:
            address, token = self._channel.current, self.token
            call, error = None, None
            try:
                async with asyncio.timeout(self.timeout):
                    call = await resume()
                    message = await call.read()  # a server sends the first one at once
                while message is not grpc.aio.EOF:
                    backoff.reset()
                    yield message
                    message = await _read_message(call)
            except (grpc.aio.AioRpcError, TimeoutError) as caught:
                error = caught
            finally:
                if call:
                    call.cancel()
            await self._prepare_retry(error, address, token, backoff)

    def watch(self, method: Any, request: Callable[[], object]) -> AsyncGenerator[Any, None]:
        """Yields a server stream's messages. `request` builds the request for each reconnect."""

        async def resume() -> Any:
            return method(request(), metadata=self.metadata)

        return self.stream(resume)

    async def download(self, method: Any, request: object, timeout: float | None) -> str:
        """Returns the lines of a stream as one text. After a break it starts afresh.

        An unreadable game is not waited for: an auditor may have thousands more to fetch.
        """

        async def attempt() -> str:
            call = method(request, timeout=timeout, metadata=self.metadata)
            lines: list[str] = []
            try:
                while (part := await _read_message(call)) is not grpc.aio.EOF:
                    lines += part.lines
            finally:
                call.cancel()
            return "".join(f"{line}\n" for line in lines)

        return await self.with_retries(attempt, final="UNREADABLE_GAME")

    def has_newer_token(self, failure: BaseException | None, used_token: str) -> bool:
        """Whether a call failed only because it outlived a token that has since been replaced."""
        ended = isinstance(failure, Refusal) and failure.reason in ("TOKEN_EXPIRED", "SIGNED_OUT")
        return ended and self.token not in ("", used_token)

    def _backoff(self, final: str | None = None) -> Backoff:
        return Backoff(self.patience, len(self._channel.addresses) - 1, final)

    async def _prepare_retry(
        self, error: Exception | None, address: int, token: str, backoff: Backoff
    ) -> None:
        """Returns when the attempt made at `address` with `token` may be repeated, or raises."""
        addresses = self._channel.addresses
        if isinstance(error, grpc.aio.AioRpcError):
            failure = from_call(error, addresses, addresses[address])
        else:  # a timeout, or a stream that ended early
            failure = no_answer(addresses, addresses[address])
        if isinstance(failure, Unavailable):
            self._channel.fail_over(address)
        if not self.has_newer_token(failure, token):
            await backoff.pause_or_raise(failure)


async def _read_message(call: Any) -> Any:
    """Returns a stream's next message or `EOF`. Raises `TimeoutError` if it has fallen silent."""
    async with asyncio.timeout(READ_TIMEOUT):
        return await call.read()
