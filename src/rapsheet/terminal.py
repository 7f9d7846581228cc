"""Output helpers for every command: error exits, and escaping of untrusted text."""

from typing import NoReturn

import typer

USAGE_ERROR = 2  # the exit code of typer's own usage errors


def printable(text: str) -> str:
    """Escapes control characters, so that the text cannot control the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def fail(message: str, exit_code: int = 1) -> NoReturn:
    """Prints the message to standard error, and exits."""
    for line in message.split("\n"):
        typer.echo(f"rapsheet: {printable(line)}", err=True)
    raise typer.Exit(exit_code)
