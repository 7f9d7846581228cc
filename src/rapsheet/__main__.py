"""The `rapsheet` command. Each subcommand is a module with a `register(app)`."""

import logging
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import typer
from typer._click.types import ParamType
from typer.core import TyperArgument, TyperGroup, TyperOption

from rapsheet import __version__
from rapsheet.support.distribution import HAS_SERVER, needs_server
from rapsheet.support.terminal import fail, reporting_failures
from rapsheet.support.variables import unknown_variables

# The first line of each command's help, so that listing them imports none.
COMMANDS = {
    "audit": "Check every stored game's chain, draws and moves, the ledger, and the dice for bias.",
    "backup": (
        "Copy a whole site into one file, while games go on. It holds keys and seeds: guard it."
    ),
    "dev": "Play every seat of your game in one window, which reloads it whenever you save.",
    "reindex": "Rebuild the feeds and due times from the games' streams. Stop the servers first.",
    "restore": "Restore a backup into a new --data-dir or an empty Redis, and audit it.",
    "serve": (
        "Serve gRPC and HTTP. Every option is also a variable: --http-port is RAPSHEET_HTTP_PORT."
    ),
    "token": "Print an admin token, signed with the server's key.",
    "analyse": "Tell luck from skill in finished games, and show the moves that lost most.",
    "bench": (
        "Start a server and its Redis, play real games on it over loopback, and show their cost."
    ),
    "dataset": "Turn finished games into tables for DuckDB, pandas or a spreadsheet.",
    "demo": "Start a server, play each game to its end over gRPC, and verify the logs.",
    "export": "Save a game's sealed log: all of it once it has ended, else what you may see.",
    "monitor": (
        "Check that the ledger only grew, verify each new public game, "
        "and compute the ratings again."
    ),
    "new": "Start a game of your own: write a small whole one, with a bot, a web table and tests.",
    "play": "Play in the terminal: against bots, against people, or a solo campaign.",
    "ratings": "Show the ratings, best first, or what each game did to one player's.",
    "receipt": (
        "Save a signed receipt for a game's history so far, for `rapsheet verify --receipt`."
    ),
    "replay": "Print an exported game turn by turn, with every secret that the file holds.",
    "simulate": "Play bots against each other without a server, and count their wins.",
    "verify": "Check that exported games are unaltered, follow the rules, and have fair draws.",
    "watch": "Follow a game as it is played, checking its hash chain and its dice.",
    "archive": "Where finished games go from Redis.",
    "keys": "The keys that sign tokens and seal exports.",
    "ledger": "The ledger of finished games, and the ratings.",
    "projections": "The read models behind the queries.",
    "webhooks": "The webhooks that servers send.",
    "account": "Move to another device, and keep your account.",
    "admin": "Arrange games, and do support work.",
    "catalogues": "Check and update translations.",
    "content": "Write and check boards and mixes of your own.",
}
# The operators' commands. Every other is the module of its name in `client.cli.commands`.
SERVICE_MODULES = {
    "archive": "archive.command",
    "audit": "commands.audit",
    "backup": "recovery.command",
    "dev": "dev.command",
    "keys": "players.command",
    "ledger": "ledger.command",
    "new": "scaffold.command",
    "projections": "readmodels.command",
    "reindex": "recovery.command",
    "restore": "recovery.command",
    "serve": "commands.serve",
    "token": "players.command",
    "webhooks": "webhooks.command",
}
NEED_SERVER = {*SERVICE_MODULES, "bench", "demo"}


class Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with reporting_failures():  # inside Typer, which would exit with 1 for a closed pipe
            return super().invoke(ctx)


def module_of(command: str) -> str:
    if command in SERVICE_MODULES:
        return f"rapsheet.service.{SERVICE_MODULES[command]}"
    return f"rapsheet.client.cli.commands.{command}"


def show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"rapsheet {__version__}")
        raise typer.Exit


def warn_of_unknown_variables() -> None:
    """Warns of misspelt variables. A server's settings are fine: one shell may run both."""
    warnings = unknown_variables(settings=[])
    if warnings and HAS_SERVER:
        from rapsheet.service.settings import Settings  # slow to import, and seldom needed

        warnings = unknown_variables(Settings.model_fields)
    for warning in warnings:
        typer.echo(f"rapsheet: {warning}", err=True)


def use_plain_metavars() -> None:
    """Typer shows Python's types, such as `<list[Path]>`, and has no setting against that."""

    def option_value(option: Any, ctx: object) -> str:
        kind = option.type.name.partition(" ")[0]
        by_type = {"int": "N", "float": "N", "path": "PATH"}.get(kind)
        return "" if option.is_flag else option.metavar or by_type or option.name.upper()

    def usage(argument: Any, ctx: object) -> list[str]:
        name = argument.metavar + "..." * (argument.nargs != 1)
        return [name if argument.required else f"[{name}]"]

    in_capitals = property(
        lambda argument: argument.given_metavar or argument.name.upper(),
        lambda argument, metavar: setattr(argument, "given_metavar", metavar),
    )
    for kind, name, method in [
        (TyperOption, "make_metavar", option_value),
        (ParamType, "get_metavar", lambda kind, param, ctx: ""),
        (TyperArgument, "metavar", in_capitals),
        (TyperArgument, "get_usage_pieces", usage),
    ]:
        setattr(kind, name, method)


def build_app(wanted: list[str]) -> typer.Typer:
    """Imports only the commands that are `wanted`, or with an empty list all of them."""
    app = typer.Typer(
        cls=Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )

    @app.callback()
    def rapsheet(
        context: typer.Context,
        version: bool = typer.Option(
            False, "--version", callback=show_version, is_eager=True, help="Show the version."
        ),
    ) -> None:
        """An event-sourced game backend with a gRPC API and provably fair dice."""
        # The operators' commands put these warnings in their log.
        if context.invoked_subcommand not in SERVICE_MODULES:
            warn_of_unknown_variables()

    modules = {module_of(name): None for name in COMMANDS if name in (wanted or COMMANDS)}
    for module in modules:
        import_module(module).register(app)
    for name, summary in COMMANDS.items():
        if module_of(name) not in modules:
            app.command(name, help=summary)(lambda: None)  # only to be listed, or suggested
    return app


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # players' text may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="rapsheet: %(message)s")
    use_plain_metavars()
    try:
        with reporting_failures():
            command = next((word for word in sys.argv[1:] if not word.startswith("-")), "")
            if command in NEED_SERVER and not HAS_SERVER:
                fail(needs_server(f"`rapsheet {command}`"))
            app = build_app([command])
    except typer.Exit as failure:
        sys.exit(failure.exit_code)
    app(prog_name="rapsheet")


if __name__ == "__main__":
    main()
