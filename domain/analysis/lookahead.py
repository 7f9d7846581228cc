"""Judges positions by a game's own estimate, and looks further ahead where that gives none."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

from rapsheet.domain.analysis.history import Step
from rapsheet.domain.analysis.playing import (
    FACES,
    Assessment,
    Comparison,
    Dice,
    Turn,
    Win,
    evolve,
    mean,
    share,
    won,
)
from rapsheet.domain.rules import Events, Item, Rules
from rapsheet.v1.analysis_pb2 import ANALYSIS_METHOD_ESTIMATE

MOST_OUTCOMES = 64  # a draw with more is sampled
SAMPLES = 16
MOST_POSITIONS = 20_000  # that are looked at in place of one missing estimate
DEEPEST = 50
DIGITS = 6  # kept of an estimate, since the last bits of `exp` differ between machines


class BadEstimate(Exception):
    """The game's `estimate_chances` breaks its contract."""


class Lookahead:
    method = ANALYSIS_METHOD_ESTIMATE

    def __init__(self, rules: Rules[Any], seats: int) -> None:
        self._rules, self._seats = rules, seats
        self.error = rules.estimate_error
        self._positions = 0

    def chances(self, state: Any) -> Win:
        return self._chances(state, 0)

    def assess(self, step: Step) -> Assessment:
        win = self.chances(step.after)
        if not (step.turn and step.drew):
            return Assessment(win)
        usual = self._mean(step.turn, 0)
        return Assessment(win, [share(win, n) - share(usual, n) for n in range(self._seats)])

    def compare(self, turns: Sequence[Turn], played: int) -> Comparison:
        shares = [round(share(self._mean(turn, 0), turn.seat), DIGITS) for turn in turns]
        return Comparison(shares.index(max(shares)), max(shares) - shares[played], self.error)

    def _chances(self, state: Any, depth: int) -> Win:
        rules = self._rules
        self._positions = self._positions + 1 if depth else 0
        if self._positions > MOST_POSITIONS or depth > DEEPEST:
            raise BadEstimate("estimate_chances gives None for too many positions in a row")
        while (result := rules.result(state)) is None:
            events = rules.proceed(state, branch := _Branch())
            if events and not branch.taken:
                state = evolve(rules, state, events)
            elif (win := rules.estimate_chances(state)) is not None:
                return self._checked(win)
            elif events:
                return self._mean(Turn(state), depth + 1)
            else:
                seat = min(rules.deciding_seats(state))
                turns = [Turn(state, seat, o.move) for o in rules.legal_moves_for(state, seat)]
                wins = [self._mean(turn, depth + 1) for turn in turns]
                return max(wins, key=lambda win: round(share(win, seat), DIGITS))
        return won(result, self._seats)

    def _mean(self, turn: Turn, depth: int) -> Win:
        wins = [
            (odds, self._chances(evolve(self._rules, turn.state, events), depth))
            for odds, events in _outcomes(self._rules, turn)
        ]
        return mean(wins) if len(wins) > 1 else wins[0][1]

    def _checked(self, win: Win) -> Win:
        rounded = [round(chance, DIGITS) for chance in win]
        if len(rounded) != self._seats or not all(0 <= chance <= 1 for chance in rounded):
            wanted = f"a number from 0 to 1 for each of {self._seats} seats"
            raise BadEstimate(f"estimate_chances gives {rounded}, and not {wanted}")
        return rounded


def _outcomes(rules: Rules[Any], turn: Turn) -> list[tuple[float, Events]]:
    """All that a turn can give, each with its odds; or a fixed sample, if that is too much."""
    outcomes: list[tuple[float, Events]] = []
    paths: list[tuple[int, ...]] = [()]
    while paths:
        events = turn.events(rules, branch := _Branch(paths.pop()))
        outcomes.append((branch.odds, events))
        paths += branch.others()
        if max(len(outcomes) + len(paths), prod(branch.widths)) > MOST_OUTCOMES:
            return [(1, turn.events(rules, Dice(seed))) for seed in range(SAMPLES)]
    return outcomes


class _Branch:
    """A `Chance` that follows a path through the tree of outcomes, and then takes each first."""

    def __init__(self, path: tuple[int, ...] = ()) -> None:
        self._path = path
        self.taken: list[int] = []
        self.widths: list[int] = []
        self.odds = 1.0

    def roll(self, count: int = 1) -> list[int]:
        return [self.pick(FACES) for _ in range(count)]

    def pick(self, items: Sequence[Item]) -> Item:
        distinct: Sequence[Item] = items
        if len(items) <= MOST_OUTCOMES:  # equal items, such as a pile's copies, are one outcome
            distinct = [item for place, item in enumerate(items) if items.index(item) == place]
        place = self._path[len(self.taken)] if len(self.taken) < len(self._path) else 0
        self.taken.append(place)
        self.widths.append(len(distinct))
        self.odds *= items.count(distinct[place]) / len(items)
        return distinct[place]

    pick_hidden = pick

    def others(self) -> Iterator[tuple[int, ...]]:
        """The paths that leave this one after its given part."""
        for depth in range(len(self._path), len(self.taken)):
            for place in range(1, min(self.widths[depth], MOST_OUTCOMES + 1)):
                yield (*self.taken[:depth], place)
