"""`rapsheet keys`."""

import typer

from rapsheet.service.commands.options import STORE_OPTIONS, with_settings
from rapsheet.service.commands.store_command import run_on_store
from rapsheet.service.players.keyring import new_key
from rapsheet.service.settings import Settings
from rapsheet.service.store import Store


def register(app: typer.Typer) -> None:
    keys = typer.Typer(help="The keys that sign tokens and seal exports.", no_args_is_help=True)
    keys.command()(new)
    keys.command()(show)
    app.add_typer(keys, name="keys")


def new() -> None:
    """Print a new key, for RAPSHEET_TOKEN_KEYS or RAPSHEET_SEAL_KEY."""
    typer.echo(new_key())


@with_settings(STORE_OPTIONS)
def show(settings: Settings) -> None:
    """Print the keys that a server made and keeps in Redis, as the variables that set them."""

    async def print_keys(store: Store) -> None:
        for name, variable in {"token": "RAPSHEET_TOKEN_KEYS", "seal": "RAPSHEET_SEAL_KEY"}.items():
            key = await store.signing_keys.secret(name)
            typer.echo(f"{variable}={key}" if key else f"# {variable} is not kept in Redis.")

    run_on_store(settings, print_keys)
