"""The `rapsheet` command. Each subcommand is a module of that name with a `register(app)`."""

import logging
import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import typer
from typer.core import TyperArgument, TyperGroup, TyperOption

from rapsheet import __version__
from rapsheet.support.terminal import reporting_failures
from rapsheet.support.variables import unknown_variables

CLIENT_COMMANDS = "rapsheet.client.cli.commands"
COMMAND_PACKAGES = ("rapsheet.service.commands", CLIENT_COMMANDS)


class Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with reporting_failures():  # inside Typer, which would exit with 1 for a closed pipe
            return super().invoke(ctx)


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


def use_plain_metavars() -> None:
    """Typer shows Python's types, such as `<list[Path]>`, and has no setting against that."""

    def option_value(option: TyperOption, ctx: object) -> str | None:
        by_type = {"int": "N", "float": "N", "Path": "PATH"}.get(option.bare_type())
        return None if option.is_flag else option.metavar or by_type or option.name.upper()

    def usage(argument: TyperArgument, ctx: object) -> list[str]:
        name = argument.display_name_raw + "..." * (argument.nargs != 1)
        return [name if argument.required else f"[{name}]"]

    for kind, name, method in [
        (TyperOption, "display_type_rich", option_value),
        (TyperArgument, "display_type_rich", lambda argument, ctx: None),
        (TyperArgument, "display_name_raw", property(lambda a: a.metavar or a.name.upper())),
        (TyperArgument, "get_usage_pieces", usage),
    ]:
        setattr(kind, name, method)


def build_app(wanted: list[str]) -> typer.Typer:
    """Importing only the command that is wanted keeps gRPC and Redis out of the offline ones."""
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
        if modules[context.invoked_subcommand or ""].startswith(CLIENT_COMMANDS):
            warn_of_unknown_variables()

    modules = command_modules()
    for name in [name for name in wanted if name in modules] or modules:
        import_module(modules[name]).register(app)
    return app


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # players' text may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="rapsheet: %(message)s")
    use_plain_metavars()
    try:
        with reporting_failures():
            app = build_app(sys.argv[1:2])
    except typer.Exit as failure:
        sys.exit(failure.exit_code)
    app(prog_name="rapsheet")


if __name__ == "__main__":
    main()
