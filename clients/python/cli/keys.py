"""The `--public-key` option."""

from typing import Annotated

import typer

from rapsheet.client.audit.keys import read_key
from rapsheet.domain.ledger.notes import TrustedKey
from rapsheet.terminal import USAGE_ERROR, fail

PublicKeysOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KEY",
        help="A seal key that you trust, in hex or base64; or a verifier key, which also pins"
        " its ledger's origin. Repeatable.",
    ),
]


def read_public_keys(texts: list[str] | None) -> list[TrustedKey]:
    try:
        return [read_key(text) for text in texts or []]
    except ValueError as error:
        fail(f"--public-key: {error}", USAGE_ERROR)
