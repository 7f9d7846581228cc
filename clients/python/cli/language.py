"""The `--language` option of the commands that players use."""

from typing import Annotated

import typer

from rapsheet.domain.language import ENGLISH, choose_language, known_languages
from rapsheet.domain.refusal import quote
from rapsheet.terminal import LANGUAGE


def _use(tag: str) -> str:
    LANGUAGE.set(tag := tag.strip())
    if tag and choose_language(tag) == ENGLISH and not tag.lower().startswith(ENGLISH):
        known = ", ".join(known_languages())
        typer.echo(f"rapsheet: This client has no language {quote(tag)}, only {known}.", err=True)
    return tag


LanguageOption = Annotated[
    str,
    typer.Option(
        metavar="TAG",
        envvar="RAPSHEET_LANGUAGE",
        callback=_use,
        help="The language to show, such as de. Default: English.",
    ),
]
