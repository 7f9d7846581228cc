"""The options `--language` and `--public-key`, which several commands share."""

from typing import Annotated

import typer

from rapsheet.client.audit.keys import read_key
from rapsheet.domain.language import ENGLISH, choose_language, known_languages
from rapsheet.domain.ledger.notes import TrustedKey
from rapsheet.domain.refusal import quote
from rapsheet.support.terminal import LANGUAGE, fail

PublicKeysOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KEY",
        help="A seal key that you trust, in hex or base64; or a verifier key, which also pins"
        " its ledger's origin. Repeatable.",
    ),
]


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


def read_public_keys(texts: list[str] | None) -> list[TrustedKey]:
    try:
        return [read_key(text) for text in texts or []]
    except ValueError as error:
        fail(f"--public-key: {error}")
