"""Recovers the bounds of hidden draws, which a log does not record, by asking the rules again."""

from collections.abc import Sequence
from copy import copy

from rapsheet.domain.audit.referee import decide_again
from rapsheet.domain.catalog import GameType
from rapsheet.domain.rules import Chance, Item
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState


def hidden_bounds(before: TableState, first: Entry) -> dict[int, int]:
    """How many items each hidden draw of a verified command chose from, by the draw's number.

    `before` is the table before the command, with its seed, and `first` its first event.
    """
    bounds: list[int] = []
    rules, observed = before.rules, copy(before.rules)
    vars(observed).update(
        decide=lambda state, seat, move, chance: rules.decide(
            state, seat, move, _BoundRecorder(chance, bounds)
        ),
        proceed=lambda state, chance: rules.proceed(state, _BoundRecorder(chance, bounds)),
    )
    config = before.config._replace(game_type=GameType(observed))
    decide_again(before._replace(config=config), first)
    return dict(enumerate(bounds, start=before.draws.hidden_draws))


class _BoundRecorder:
    """A `Chance` that appends the bound of each hidden draw to a list."""

    def __init__(self, chance: Chance, bounds: list[int]) -> None:
        self._chance, self._bounds = chance, bounds

    def roll(self, count: int = 1) -> list[int]:
        return self._chance.roll(count)

    def pick(self, items: Sequence[Item]) -> Item:
        return self._chance.pick(items)

    def pick_hidden(self, items: Sequence[Item]) -> Item:
        self._bounds.append(len(items))
        return self._chance.pick_hidden(items)
