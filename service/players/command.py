"""`rapsheet keys` and `rapsheet token`."""

import math
from typing import Annotated

import typer

from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import quote
from rapsheet.domain.text import CONTROLS
from rapsheet.service.backend import Backend
from rapsheet.service.commands.common import STORE_OPTIONS, add_group, run_on_backend, with_settings
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.settings import DAY
from rapsheet.service.players.keyring import new_key, parse_token_keys
from rapsheet.service.players.tokens import ADMIN_SUBJECT, Scope, mint
from rapsheet.service.settings import Settings
from rapsheet.support.durations import parse_seconds
from rapsheet.support.terminal import USAGE_ERROR, fail

MAX_NAME_LENGTH = 100


def register(app: typer.Typer) -> None:
    add_group(app, "keys", "The keys that sign tokens and seal exports.", new, show)
    app.command()(token)


def new() -> None:
    """Print a new key, for RAPSHEET_TOKEN_KEYS or RAPSHEET_SEAL_KEY."""
    typer.echo(new_key())


@with_settings(STORE_OPTIONS)
async def show(backend: Backend) -> None:
    """Print the keys that a server made and keeps in Redis, as the variables that set them."""
    for name, variable in {"token": "RAPSHEET_TOKEN_KEYS", "seal": "RAPSHEET_SEAL_KEY"}.items():
        key = await backend.signing_keys.secret(name)
        typer.echo(f"{variable}={key}" if key else f"# {variable} is not kept in Redis.")


@with_settings([*STORE_OPTIONS, "token_keys"])
def token(
    settings: Settings,
    admin: Annotated[bool, typer.Option("--admin", help="Mint an admin token.")] = False,
    lifetime: Annotated[
        str, typer.Option(metavar="TIME", help="Seconds until it expires, or a time such as 8h.")
    ] = str(DAY),
    scope: Annotated[
        list[str] | None,
        typer.Option(help="read, arrange or moderate; may be repeated. Default: all."),
    ] = None,
    name: Annotated[str, typer.Option(help="Whose token it is, for the server's log.")] = "",
) -> None:
    """Print an admin token, signed with the server's key."""
    if not admin:
        fail("Give --admin. Players get their tokens from CreatePlayer.", USAGE_ERROR)
    if len(name) > MAX_NAME_LENGTH or CONTROLS.search(name):
        fail(f"Keep --name to {MAX_NAME_LENGTH} characters on one line.", USAGE_ERROR)
    scopes = {_scope(each) for given in scope or () for each in given.split(",")}
    seconds = _lifetime(lifetime)

    async def read_keys(backend: Backend) -> tuple[str | None, Clock]:
        return await backend.signing_keys.secret("token"), backend.clock

    given = settings.token_keys
    keys, clock = (given.get_secret_value(), None) if given else run_on_backend(settings, read_keys)
    if keys is None:
        fail("The servers have their token keys as a setting. Set RAPSHEET_TOKEN_KEYS here too.")
    parsed, name = parse_token_keys(keys), name.strip()
    minted, _ = mint(parsed, ADMIN_SUBJECT, seconds, name=name, scopes=scopes, clock=clock)
    typer.echo(minted)


def _scope(typed: str) -> Scope:
    if (found := match_name(typed, list(Scope))) is None:
        fail(f"There is no scope {quote(typed)}; choose from {', '.join(Scope)}.", USAGE_ERROR)
    return Scope(found)


def _lifetime(typed: str) -> float:
    try:
        seconds = parse_seconds(typed)
    except ValueError as error:
        fail(f"--lifetime: {error}", USAGE_ERROR)
    if not 1 <= seconds < math.inf:
        fail("--lifetime: give at least 1 second.", USAGE_ERROR)
    return seconds
