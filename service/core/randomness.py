"""The source of games' seeds, players' and matches' ids, seat orders and bots' choices."""

import secrets
from hashlib import shake_256
from itertools import count
from random import Random, SystemRandom

from rapsheet.domain.dice import SEED_BYTES

ID_BYTES = 10


class Randomness:
    """Unpredictable, unless a test hands in a `seed`. Keys and leases never come from here.

    With a seed, each value follows from that and from its purpose, such as a game's id. So a game
    repeats however its calls interleave with those of other games.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self._seed = seed
        self._ids = count()

    def seed(self, *purpose: str | int) -> bytes:
        if self._seed is None:
            return secrets.token_bytes(SEED_BYTES)
        return shake_256(repr((self._seed, *purpose)).encode()).digest(SEED_BYTES)

    def generator(self, *purpose: str | int) -> Random:
        return SystemRandom() if self._seed is None else Random(self.seed(*purpose))

    def new_id(self) -> str:
        """Seeded ids are numbered, so all servers on one Redis must share one `Randomness`."""
        return self.seed("id", next(self._ids))[:ID_BYTES].hex()

    def game_id(self, derived: str) -> str:
        """A new game's id, given the one that follows from its creator's command id."""
        return derived

    def client_seed(self, given: bytes) -> bytes:
        """What a joining player adds to the draws. Only `dev/seeded.py` overrides these two."""
        return given
