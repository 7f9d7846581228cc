"""The client for asyncio."""

from collections.abc import Sequence
from typing import Self

import grpc

from rapsheet.client.calls.accounts import AccountCalls
from rapsheet.client.calls.admin import AdminCalls
from rapsheet.client.calls.ledger import LedgerCalls
from rapsheet.client.calls.matching import MatchCalls
from rapsheet.client.calls.moderation import ModerationCalls
from rapsheet.client.wire.connection import DEFAULT_SERVER, Connection
from rapsheet.client.wire.pasted import parse_token


class AsyncClient(AccountCalls, AdminCalls, ModerationCalls, MatchCalls, LedgerCalls):
    """An asyncio client for one player, who may play any number of games at once.

    `server` is HOST:PORT or a URL, or several of them: when one is away, the next is tried.
    `tls` is True to trust the system's certificates, or gRPC credentials of your own. One attempt
    at a call may take `timeout` seconds. A call whose outcome is unknown, or a stream that breaks,
    is tried again for `patience` seconds before it raises `Unavailable`. With `verify`, `play` and
    `watch_game` check the hash chain and every public draw, and raise `Cheating`. `language`, such
    as "de", is that of the server's descriptions and refusals; the default is English.
    """

    def __init__(
        self,
        server: str | Sequence[str] = DEFAULT_SERVER,
        token: str = "",
        *,
        tls: bool | grpc.ChannelCredentials = False,
        timeout: float = 10,
        patience: float = 30,
        verify: bool = True,
        language: str = "",
    ) -> None:
        super().__init__(Connection(server, token, tls, timeout, patience, language), verify)

    @property
    def token(self) -> str:
        return self._conn.token

    @token.setter
    def token(self, token: str) -> None:
        self._conn.token = parse_token(token)

    async def close(self) -> None:
        await self._conn.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
