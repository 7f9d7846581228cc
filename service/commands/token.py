"""`rapsheet token`."""

from typing import Annotated

import typer

from rapsheet.service.auth.keyring import parse_token_keys
from rapsheet.service.auth.tokens import ADMIN_SUBJECT, mint
from rapsheet.service.runtime.options import STORE_OPTIONS, with_settings
from rapsheet.service.runtime.store_command import run_on_store
from rapsheet.service.settings import DAY, Settings
from rapsheet.terminal import USAGE_ERROR, fail


def register(app: typer.Typer) -> None:
    app.command()(token)


@with_settings([*STORE_OPTIONS, "token_keys"])
def token(
    settings: Settings,
    admin: Annotated[bool, typer.Option("--admin", help="Mint an admin token.")] = False,
    lifetime: Annotated[int, typer.Option(min=1, help="Seconds until it expires.")] = DAY,
) -> None:
    """Print an admin token, signed with the server's key."""
    if not admin:
        fail("Give --admin. Players get their tokens from CreatePlayer.", USAGE_ERROR)
    keys = (
        settings.token_keys.get_secret_value()
        if settings.token_keys
        else run_on_store(settings, lambda store: store.signing_keys.secret("token"))
    )
    if keys is None:
        fail("The servers have their token keys as a setting. Set RAPSHEET_TOKEN_KEYS here too.")
    typer.echo(mint(parse_token_keys(keys), ADMIN_SUBJECT, lifetime)[0])
