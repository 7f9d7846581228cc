"""Output helpers for every command: its language, error exits, and escaping of untrusted text."""

import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import NoReturn

import typer

from rapsheet.domain.language import choose_language, translate
from rapsheet.domain.refusal import Refusal

LANGUAGE = ContextVar("language", default="")  # the tag that `--language` gave
# Exit codes. A script must be able to tell tampering from a check that could not be made.
FINDING = 1
FAILURE = USAGE_ERROR = 2  # as for typer's own usage errors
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


def fail(message: str, exit_code: int = FAILURE) -> NoReturn:
    """Prints the message to standard error, and exits."""
    for line in worded(message).split("\n"):
        prefix = "" if line.startswith("  ") else "rapsheet: "  # an indented line is for pasting
        typer.echo(prefix + printable(line), err=True)
    raise typer.Exit(exit_code)


@contextmanager
def reporting_failures(exit_code: int = FAILURE) -> Iterator[None]:
    """Turns whatever a command has not handled into one line, and that exit code."""
    try:
        yield
    except (typer.Exit, typer.TyperException, KeyboardInterrupt):
        raise
    except BaseException as error:  # also a plug-in's SystemExit, and a panic in Rust
        with suppress(OSError):
            if sys.flags.dev_mode:
                traceback.print_exc()
            if cause := _cause(error):
                typer.echo(f"rapsheet: {printable(worded(cause))}", err=True)
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and then exit with 120
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise typer.Exit(exit_code) from None


def _cause(error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return _cause(error.exceptions[0])
    if isinstance(error, BrokenPipeError) or isinstance(error.__context__, BrokenPipeError):
        return ""  # whoever read the output has had enough, as `head` does
    if isinstance(error, Refusal):
        return error.message
    if isinstance(error, OSError):
        return str(error)
    what = " ".join(f"{type(error).__name__}: {error}".split())
    return f"Unexpected {what} (PYTHONDEVMODE=1 shows where)"
