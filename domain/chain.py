"""The hash chain over a game's events. docs/audit-format.md is its specification."""

from collections.abc import Iterable
from hashlib import sha256

NO_HASH = b""  # the previous hash of a game's first event


def frame(*parts: bytes) -> bytes:
    """Joins parts with length prefixes, so that no two different lists give the same bytes."""
    return b"".join([len(part).to_bytes(4) + part for part in parts])


def hidden_digest(data: bytes) -> bytes:
    return sha256(frame(b"rapsheet/1/hidden", data)).digest()


def event_hash(game_id: str, previous: bytes, public: bytes, digests: Iterable[bytes]) -> bytes:
    return sha256(frame(b"rapsheet/1/event", game_id.encode(), previous, public, *digests)).digest()
