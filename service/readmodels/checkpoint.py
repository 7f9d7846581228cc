"""How far one generation of a read model has come. It is stored with the rows that it covers."""

import json
import secrets
from typing import NamedTuple, Self

from rapsheet.service.store.feed import Cursor

LOST_COMMITS = "Redis has lost commits that this model had applied, so it is being rebuilt."


class Checkpoint(NamedTuple):
    generation: str  # random, so that a runner that slept through a rebuild matches nothing
    version: int  # of the projection that began the generation
    cursors: tuple[Cursor, ...]
    halts: dict[int, str]  # why, by partition
    stored: bytes = b""  # what a commit compares

    @classmethod
    def first(cls, version: int, partitions: int) -> Self:
        return cls(secrets.token_hex(4), version, (Cursor(),) * partitions, {})

    @classmethod
    def parse(cls, stored: bytes | None) -> Self | None:
        """None if it is missing or damaged: either way the model must be built again."""
        try:
            fields = json.loads(stored or b"")
            cursors = tuple(Cursor(number, digest.encode()) for number, digest in fields["cursors"])
            halts = {int(partition): why for partition, why in fields["halts"].items()}
            return cls(fields["generation"], fields["version"], cursors, halts, stored or b"")
        except (ValueError, KeyError, TypeError, AttributeError):
            return None

    def serialise(self) -> bytes:
        cursors = [(position, digest.decode()) for position, digest in self.cursors]
        fields = {"generation": self.generation, "version": self.version, "halts": self.halts}
        return json.dumps(fields | {"cursors": cursors}).encode()

    @property
    def diverged(self) -> bool:
        return LOST_COMMITS in self.halts.values()
