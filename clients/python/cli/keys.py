"""Reads the hashes and public keys that people type."""

from base64 import b64decode
from contextlib import suppress
from typing import Annotated

import typer

from rapsheet.domain.ledger.notes import public_key_of
from rapsheet.domain.refusal import quote

DIGEST_BYTES = 32  # of a hash, and of a public key

PublicKeysOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KEY", help="A seal key that you trust: hex, base64 or a verifier key. Repeatable."
    ),
]


def read_public_keys(texts: list[str] | None) -> list[bytes]:
    return [_public_key(text) for text in texts or []]


def read_digest(text: str, what: str) -> bytes:
    for decode in (bytes.fromhex, lambda text: b64decode(text.strip() + "==", altchars=b"-_")):
        with suppress(ValueError):
            if len(data := decode(text)) == DIGEST_BYTES:
                return data
    raise typer.BadParameter(f"{what} is {DIGEST_BYTES} bytes in hex or base64, not {quote(text)}.")


def _public_key(text: str) -> bytes:
    with suppress(ValueError):
        return public_key_of(text.strip())
    return read_digest(text, "--public-key")
