"""Plays the rules without a table, with draws that have nothing to do with the game's seed."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from google.protobuf.message import Message

from rapsheet.domain.rules import Chance, Events, Item, Rules, WithSecrets
from rapsheet.domain.table.recorder import DIE_FACES, merge_secrets
from rapsheet.v1.game_pb2 import Result

FACES = range(1, DIE_FACES + 1)

Win = Sequence[float]  # each seat's chance of winning


class Turn(NamedTuple):
    """One call of the rules: a seat's move or, without a move, whatever happens by itself."""

    state: Any
    seat: int = 0
    move: Message | None = None

    def events(self, rules: Rules[Any], chance: Chance) -> Events:
        if self.move is None:
            return rules.proceed(self.state, chance)
        return rules.decide(self.state, self.seat, self.move, chance)

    def play(self, rules: Rules[Any], chance: Chance) -> Any:
        return evolve(rules, self.state, self.events(rules, chance))


class Assessment(NamedTuple):
    """The chances after a step and, if it drew, each seat's luck in that."""

    win: Win
    luck: Sequence[float] = ()


class Comparison(NamedTuple):
    """The best of a decision's moves, by its place in their list, and what not making it cost."""

    best: int
    loss: float
    error: float


class Dice:
    """A `Chance` that a number seeds. Each draw uses up the same, so two games stay in step."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random  # the one method that Python promises never to change

    def roll(self, count: int = 1) -> list[int]:
        return [self.pick(FACES) for _ in range(count)]

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]

    pick_hidden = pick


def evolve(rules: Rules[Any], state: Any, events: Events) -> Any:
    for event in events:
        whole = merge_secrets(event) if isinstance(event, WithSecrets) else event
        state = rules.evolve(state, whole)
    return state


def won(result: Result, seats: int) -> Win:
    return [float(seat in result.winners) for seat in range(seats)]


def share(win: Win, seat: int) -> float:
    """A seat's chance, plus an equal part of the chance that nobody wins: a draw beats a defeat."""
    return win[seat] + (max(0, 1 - sum(win)) / len(win) if len(win) > 1 else 0)


def mean(weighted: Sequence[tuple[float, Win]]) -> Win:
    total = sum(weight for weight, _ in weighted)
    seats = range(len(weighted[0][1]))
    return [sum(weight * win[seat] for weight, win in weighted) / total for seat in seats]
