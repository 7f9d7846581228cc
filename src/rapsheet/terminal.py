"""Output helpers for every command: its language, error exits, and escaping of untrusted text."""

import re
from contextvars import ContextVar
from typing import NoReturn

import typer

from rapsheet.domain.language import choose_language, translate

LANGUAGE = ContextVar("language", default="")  # the tag that `--language` gave
USAGE_ERROR = 2  # the exit code of typer's own usage errors
# Not printable to Python, but part of ordinary text in some script, and harmless to a terminal.
TEXT_CHARACTERS = re.compile(
    "["
    "\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"  # spaces
    "\u180e\u200c\u200d"  # joiners and non-joiners
    "\u061c\u200e\u200f"  # direction marks, which act as a letter does
    "\U0001f000-\U0003fffd"  # emoji and ideographs newer than this Python
    "\U000e0020-\U000e007f"  # the tags in regional flags
    "]"
)


def worded(text: str) -> str:
    """The text in the terminal's language."""
    return translate(text, choose_language(LANGUAGE.get()))


def printable(text: str) -> str:
    """Escapes control characters and direction overrides, and leaves text in any script as is."""
    return "".join(
        c if c.isprintable() or TEXT_CHARACTERS.match(c) else ascii(c)[1:-1] for c in text
    )


def fail(message: str, exit_code: int = 1) -> NoReturn:
    """Prints the message to standard error, and exits."""
    for line in worded(message).split("\n"):
        prefix = "" if line.startswith("  ") else "rapsheet: "  # an indented line is for pasting
        typer.echo(prefix + printable(line), err=True)
    raise typer.Exit(exit_code)
