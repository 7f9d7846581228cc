"""Connects a command to a server, with a given token or a stored guest token."""

import asyncio
import os
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from platformdirs import user_config_path

from rapsheet.client import (
    AsyncClient,
    Cheating,
    Exhausted,
    NotFound,
    Refusal,
    Unauthenticated,
    Unavailable,
)
from rapsheet.client.errors import NO_ANSWER
from rapsheet.client.locales import text
from rapsheet.client.pasted import Address, parse_addresses, parse_game
from rapsheet.domain.phrases import joined
from rapsheet.terminal import LANGUAGE, fail, printable, worded

DEFAULT_NAME = "Guest"
INTERRUPTED = 130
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
    def token_file(self) -> Path:
        """Where this guest's token is kept: under any of the addresses, however it was spelled."""
        paths = [_token_file(each.target, self.name.strip()) for each in self.addresses]
        as_typed = _token_file(self.server, self.name)  # where version 0.1.0 kept it
        return next(filter(os.path.exists, [as_typed, *paths]), paths[0])


def run(
    login: Login,
    work: Callable[[AsyncClient], Awaitable[None]],
    *,
    create_guest: bool,
    patience: float = PATIENCE,
) -> None:
    """Runs `work` with a client, and reports a failure in one line.

    With `create_guest`, a caller who has no token gets a new guest account.
    """

    async def connected() -> None:
        await _require_server(login)
        async with AsyncClient(
            login.server, tls=login.tls, patience=patience, language=LANGUAGE.get()
        ) as client:
            client.token = login.token.strip() or await _guest_token(client, login, create_guest)
            await work(client)

    try:
        asyncio.run(connected())
    except Refusal as refusal:
        fail(refusal.message)
    except Cheating as cheating:
        fail(text("The server's history of this game does not hold: {cause}", cause=cheating))
    except UnicodeEncodeError:
        fail(text("An argument is not valid Unicode text."))
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def explaining_invitation(game: str) -> Iterator[None]:
    """Says why a game is not found if it was named by an invitation, which admits only players."""
    try:
        yield
    except NotFound as refusal:
        if not parse_game(game).invite_code:
            raise
        advice = text(
            "A private game is shown only to its players: take a seat with `rapsheet play LINK`."
        )
        raise NotFound(refusal.reason, joined(" ", [refusal.message, advice])) from None


async def _require_server(login: Login) -> None:
    """Fails quickly if nothing answers. A server that is only busy is waited for later."""
    async with AsyncClient(login.server, tls=login.tls, timeout=5, patience=1) as client:
        try:
            await client.get_server_info()
        except (Unavailable, Exhausted) as failure:
            if "mistake" in failure.metadata:
                raise
            if failure.reason == NO_ANSWER:
                advice = text("Start one with `rapsheet serve`, or name another with --server.")
                raise Unavailable(NO_ANSWER, joined(" ", [failure.message, advice])) from None


async def _guest_token(client: AsyncClient, login: Login, create_guest: bool) -> str:
    with suppress(OSError, UnicodeDecodeError, Unauthenticated):
        if (token := login.token_file.read_text("ascii").strip()).isprintable() and token:
            client.token = token
            return _store_token(login.token_file, (await client.refresh_token()).token)
    if not create_guest:
        return ""
    return _store_token(login.token_file, (await client.create_player(login.name.strip())).token)


def _token_file(server: str, name: str) -> Path:
    key = sha256(ascii((server, name)).encode()).hexdigest()[:16]
    return user_config_path("rapsheet") / "guests" / f"{key}.token"


def _store_token(path: Path, token: str) -> str:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent)  # mode 600 from the start
        with os.fdopen(descriptor, "w") as file:
            file.write(token)
        Path(draft).replace(path)
    except OSError as error:
        warning = text(
            "Cannot write {path} ({cause}): you will be a new guest next time.",
            path=path,
            cause=error.strerror,
        )
        typer.echo(f"rapsheet: {printable(worded(warning))}", err=True)
    return token
