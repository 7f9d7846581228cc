"""Connects a command to a server, with a given token or a stored guest token."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple

import typer

from rapsheet.client import (
    AsyncClient,
    Cheating,
    Exhausted,
    NotFound,
    Refusal,
    Unavailable,
)
from rapsheet.client.cli.guests import SavedGuest, resolved
from rapsheet.client.locales import text
from rapsheet.client.wire.errors import NO_ANSWER
from rapsheet.client.wire.pasted import Address, parse_addresses, parse_game
from rapsheet.domain.phrases import joined
from rapsheet.support.terminal import FAILURE, FINDING, LANGUAGE, fail

DEFAULT_NAME = "Guest"
INTERRUPTED = 130
NOT_SENT = NO_ANSWER, "BAD_ADDRESS"  # reasons that the client gives, not the server
PATIENCE = 120  # seconds; long enough to outlast a server's restart

ServerOption = Annotated[
    str,
    typer.Option(
        metavar="HOST:PORT",
        envvar="RAPSHEET_SERVER",
        help="The server's gRPC address, or several with commas between.",
    ),
]
TlsOption = Annotated[bool, typer.Option("--tls", help="Connect with TLS.")]
NameOption = Annotated[
    str, typer.Option(envvar="RAPSHEET_NAME", help="Your name. Each name is a separate guest.")
]
TokenOption = Annotated[
    str, typer.Option(envvar="RAPSHEET_TOKEN", help="A token, to use instead of a guest's.")
]


class Login(NamedTuple):
    server: str
    tls: bool
    name: str
    token: str

    @property
    def addresses(self) -> list[Address]:
        return parse_addresses(self.server)

    @property
    def called(self) -> list[Address]:
        """The addresses that the client calls."""
        return self.addresses if self.tls else [*map(resolved, self.addresses)]

    def saved_guest(self, called: list[Address] | None = None) -> SavedGuest:
        typed = [self.server, *(each.target for each in self.addresses)]
        secured = [each._replace(tls=each.tls or self.tls) for each in called or self.called]
        return SavedGuest(self.name, secured, typed)


def run(
    login: Login,
    work: Callable[[AsyncClient], Awaitable[None]],
    *,
    create_guest: bool,
    joining: bool = False,
    patience: float = PATIENCE,
    refused: int = FAILURE,
) -> None:
    """Runs `work` with a client, and reports a failure in one line.

    With `create_guest`, a caller who has no token gets a new guest account. `refused` is the exit
    code if the server refuses a call.
    """

    async def connected() -> None:
        addresses = login.called
        servers = list(map(str, addresses))
        await _require_server(servers, login.tls)
        async with AsyncClient(
            servers, login.token, tls=login.tls, patience=patience, language=LANGUAGE.get()
        ) as client:
            if not client.token:
                await login.saved_guest(addresses).sign_in(client, create_guest, joining)
            await work(client)

    try:
        asyncio.run(connected())
    except Refusal as refusal:
        fail(refusal.message, FAILURE if refusal.reason in NOT_SENT else refused)
    except Cheating as cheating:
        what = text("The server's history of this game does not hold: {cause}", cause=cheating)
        fail(what, FINDING)
    except UnicodeEncodeError:
        fail(text("An argument is not valid Unicode text."))
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def explaining_invitation(game: str) -> Iterator[None]:
    """Explains a NOT_FOUND for a game named by an invitation: it admits only those who join."""
    try:
        yield
    except NotFound as refusal:
        if not parse_game(game).invite_code:
            raise
        advice = text(
            "A private game is shown only to its players: take a seat with `rapsheet play LINK`."
        )
        raise NotFound(refusal.reason, joined(" ", [refusal.message, advice])) from None


async def _require_server(servers: list[str], tls: bool) -> None:
    """Fails quickly if nothing answers. A server that is only busy is waited for later."""
    async with AsyncClient(servers, tls=tls, timeout=5, patience=1) as client:
        try:
            await client.get_server_info()
        except (Unavailable, Exhausted) as failure:
            if "mistake" in failure.metadata:
                raise
            if failure.reason == NO_ANSWER:
                advice = text("Start one with `rapsheet serve`, or name another with --server.")
                raise Unavailable(NO_ANSWER, joined(" ", [failure.message, advice])) from None
