"""A read model's position in each feed. It is stored atomically with the model's rows."""

import json
import secrets
from typing import NamedTuple, Self

from rapsheet.service.log.feeds import Cursor

LOST_COMMITS = "Redis has lost commits that this model had applied, so it is being rebuilt."


class Checkpoint(NamedTuple):
    generation: str  # a random fencing token: a runner that missed a rebuild cannot commit
    version: int  # of the projection that began the generation
    cursors: tuple[Cursor, ...]
    halts: dict[int, str]  # why, by partition
    stored: bytes = b""  # the serialised form, which a commit compares before it writes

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
