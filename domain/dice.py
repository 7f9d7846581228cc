"""Commit-reveal randomness: draws fixed in advance, checkable later. See docs/audit-format.md."""

import hmac
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from struct import unpack

from rapsheet.domain.chain import frame

SEED_BYTES = 32
SALT_BYTES = 16
WORD_RANGE = 2**32


def nonce_commitment(game_id: str, number: int, nonce: bytes) -> bytes:
    return sha256(frame(b"rapsheet/1/commit", game_id.encode(), number.to_bytes(4), nonce)).digest()


def public_words(
    game_id: str, number: int, nonce: bytes, client_seeds: Sequence[bytes]
) -> Iterator[int]:
    """The random 32-bit words of public draw `number`."""
    return _words(nonce, b"rapsheet/1/draw", game_id, number, client_seeds)


def below(bound: int, words: Iterator[int]) -> int:
    """A uniform number from 0 to `bound` - 1, by rejection sampling of 32-bit words."""
    limit = WORD_RANGE - WORD_RANGE % bound
    return next(word for word in words if word < limit) % bound


def _words(
    key: bytes, label: bytes, game_id: str, number: int, client_seeds: Sequence[bytes]
) -> Iterator[int]:
    for block in count():
        parts = label, game_id.encode(), number.to_bytes(4), block.to_bytes(4), *client_seeds
        yield from unpack(">8I", hmac.digest(key, frame(*parts), "sha256"))


class Seed:
    """A game's secret seed, and the nonces, salts and codes derived from it.

    A plain class rather than a tuple, so that its `repr` never puts the secret in a log.
    """

    def __init__(self, game_id: str, secret: bytes) -> None:
        self._game_id = game_id
        self._secret = secret

    def nonce(self, number: int) -> bytes:
        return self._derive(b"rapsheet/1/nonce", number)

    def commitment(self, number: int) -> bytes:
        return nonce_commitment(self._game_id, number, self.nonce(number))

    def hidden_words(self, number: int, client_seeds: Sequence[bytes]) -> Iterator[int]:
        return _words(self._secret, b"rapsheet/1/hidden-draw", self._game_id, number, client_seeds)

    def hidden_draw(self, number: int, client_seeds: Sequence[bytes], bound: int) -> int:
        return below(bound, self.hidden_words(number, client_seeds))

    def salt(self, version: int, part: int) -> bytes:
        return self._derive(b"rapsheet/1/salt", version, part)[:SALT_BYTES]

    def invite_code(self) -> str:
        return self._derive(b"rapsheet/1/invite")[:10].hex()

    def _derive(self, label: bytes, *numbers: int) -> bytes:
        message = frame(label, self._game_id.encode(), *[n.to_bytes(4) for n in numbers])
        return hmac.digest(self._secret, message, "sha256")
