"""The hash chain over a game's events. docs/audit-format.md is its specification."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

NO_HASH = b""  # the previous hash of a game's first event


def frame(*parts: bytes) -> bytes:
    """Joins parts with length prefixes, so that no two different lists give the same bytes."""
    return b"".join([len(part).to_bytes(4) + part for part in parts])


def hidden_digest(data: bytes) -> bytes:
    return sha256(frame(b"rapsheet/1/hidden", data)).digest()


def event_hash(game_id: str, previous: bytes, public: bytes, digests: Iterable[bytes]) -> bytes:
    """The SHA-256 of `frame(label, game_id, previous, public, *digests)`.

    The frame is spelt out, since this runs for every event that is read.
    """
    framed = _start(game_id), len(previous).to_bytes(4), previous, len(public).to_bytes(4), public
    return sha256(b"".join((*framed, frame(*digests)) if digests else framed)).digest()


@lru_cache(maxsize=1024)
def _start(game_id: str) -> bytes:
    return frame(b"rapsheet/1/event", game_id.encode())
