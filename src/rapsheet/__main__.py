"""The `rapsheet` command. Each subcommand is a module of that name with a `register(app)`."""

import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from rapsheet import __version__
from rapsheet.terminal import printable
from rapsheet.variables import unknown_variables

CLIENT_COMMANDS = "rapsheet.client.cli.commands"
COMMAND_PACKAGES = ("rapsheet.service.commands", CLIENT_COMMANDS)


def command_modules() -> dict[str, str]:
    return {
        module.name: f"{package}.{module.name}"
        for package in COMMAND_PACKAGES
        for module in pkgutil.iter_modules(import_module(package).__path__)
    }


def show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"rapsheet {__version__}")
        raise typer.Exit


def warn_of_unknown_variables() -> None:
    """Warns of misspelt variables. A server's settings are fine: one shell may run both."""
    if unknown_variables(settings=[]):
        from rapsheet.service.settings import Settings  # slow to import, and seldom needed

        for warning in unknown_variables(Settings.model_fields):
            typer.echo(f"rapsheet: {warning}", err=True)


def main() -> None:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def rapsheet(
        context: typer.Context,
        version: bool = typer.Option(
            False, "--version", callback=show_version, is_eager=True, help="Show the version."
        ),
    ) -> None:
        """An event-sourced game backend with a gRPC API and provably fair dice."""
        # The operators' commands put these warnings in their log.
        if modules[context.invoked_subcommand or ""].startswith(CLIENT_COMMANDS):
            warn_of_unknown_variables()

    modules = command_modules()
    # Importing only the command that was asked for keeps gRPC and Redis out of the offline ones.
    for name in [name for name in sys.argv[1:2] if name in modules] or modules:
        import_module(modules[name]).register(app)
    if isinstance(sys.stdout, TextIOWrapper):  # players' text may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="rapsheet")
    except OSError as error:  # a full disk, say
        sys.exit(f"rapsheet: {printable(str(error))}")


if __name__ == "__main__":
    main()
