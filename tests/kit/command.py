"""Runs a command that needs no server, in this process."""

from importlib import import_module

import typer
from typer.testing import CliRunner


def rapsheet(name, *arguments):
    app = typer.Typer()
    app.callback()(lambda: None)
    import_module(f"rapsheet.client.cli.commands.{name}").register(app)
    return CliRunner().invoke(app, [name, *map(str, arguments)], catch_exceptions=False)
