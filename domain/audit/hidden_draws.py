"""Recovers the bounds of hidden draws, which a log does not record, by asking the rules again."""

from collections.abc import Sequence

from rapsheet.domain.audit.referee import decide_again
from rapsheet.domain.dice import Seed
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState


def hidden_bounds(before: TableState, first: Entry) -> dict[int, int]:
    """How many items each hidden draw of a verified command chose from, by the draw's number.

    `before` is the table before the command, with its seed, and `first` its first event.
    """
    bounds: dict[int, int] = {}

    class ObservedSeed(Seed):
        def hidden_draw(self, number: int, client_seeds: Sequence[bytes], bound: int) -> int:
            bounds[number] = bound
            return super().hidden_draw(number, client_seeds, bound)

    config = before.config._replace(seed=ObservedSeed(before.id, before.config.created.seed))
    decide_again(before._replace(config=config), first)
    return bounds
