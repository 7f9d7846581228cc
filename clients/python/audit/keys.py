"""Reads the keys and hashes that people type, and has the key for games without a server."""

from base64 import b64decode
from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.client.wire.pasted import WRAPPING
from rapsheet.domain.ledger.notes import TrustedKey, parse_verifier_key
from rapsheet.domain.refusal import quote

DIGEST_BYTES = 32  # of a hash, and of a public key
# Anybody can read this key, so its seal vouches for nothing. It only completes the format.
TEST_KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))

AnyKey = bytes | str | TrustedKey


def read_key(key: AnyKey) -> TrustedKey:
    """Takes a seal key, also in hex or base64, or a verifier key. Raises `ValueError`."""
    if not isinstance(key, str):
        return key if isinstance(key, TrustedKey) else TrustedKey(key)
    with suppress(ValueError):
        return parse_verifier_key(key.strip(WRAPPING))
    if digest := read_digest(key):
        return TrustedKey(digest)
    expected = f"{DIGEST_BYTES} bytes in hex or base64"
    raise ValueError(f"{quote(key)} is not {expected}, and no Ed25519 verifier key.")


def read_digest(text: str) -> bytes | None:
    """None unless it is 32 bytes in hex or base64."""
    for decode in (bytes.fromhex, lambda text: b64decode(text + "==", altchars=b"-_")):
        with suppress(ValueError):
            if len(data := decode(text.strip(WRAPPING))) == DIGEST_BYTES:
                return data
    return None
