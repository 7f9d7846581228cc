"""What every command shares: failing in one line, and keeping users' text inert."""

from typing import NoReturn

import typer

USAGE_ERROR = 2  # the exit code that typer gives for its own


def printable(text: str) -> str:
    """The text with control characters, escape sequences' included, spelled out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def fail(message: str, exit_code: int = 1) -> NoReturn:
    for line in message.split("\n"):
        typer.echo(f"rapsheet: {printable(line)}", err=True)
    raise typer.Exit(exit_code)
