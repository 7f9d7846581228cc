"""Judges positions of any game by playing them out at random, within a budget of work.

The budget counts calls of the rules and not seconds, so every machine gives the same numbers. The
game's bots are not used: nothing bounds their time, and one that never varies would show no error.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from rapsheet.domain.analysis.playing import Comparison, Dice, Turn, Win, evolve, mean, share, won
from rapsheet.domain.rules import Rules
from rapsheet.v1.analysis_pb2 import ANALYSIS_METHOD_ROLLOUTS

BUDGET = 300_000  # for one game, in calls of the rules and moves listed
SETTING_UP = 5  # the work of starting one rollout
MOST_TRIALS = 400
FEWEST_TRIALS = 8  # with fewer, the error of a loss is unknown
STANDARD_ERRORS = 2.5  # in the error of a loss; a game has many decisions, so 2 would mark noise
MOST_MOVES = 16  # that are tried of one decision
UNKNOWN = 1.0  # as an error, it exceeds every loss

Start = Callable[[Dice], Any]  # gives the state from which a rollout begins


class Rollouts:
    """`questions` is how many calls of its methods share the budget."""

    method = ANALYSIS_METHOD_ROLLOUTS

    def __init__(self, rules: Rules[Any], seats: int, questions: int) -> None:
        self._rules, self._seats, self._questions = rules, seats, questions
        self._work, self._seeds = 0, count(0, 3)
        self._errors: list[float] = []
        # A rollout that goes on for longer is given up, so that each question can afford a few.
        self._longest = max(1, BUDGET // max(1, questions) // 2)

    @property
    def error(self) -> float:
        return fmean(self._errors) if self._errors else 0

    def chances(self, state: Any) -> Win:
        (wins,) = self._trials([lambda _: state], self._allowance())
        return _average(wins)

    def luck(self, turn: Turn, after: Any) -> tuple[Win, Win]:
        """The chances after a draw, and their mean over all that could have been drawn."""
        drawn, redrawn = self._trials([lambda _: after, self._start(turn)], self._allowance())
        return _average(drawn), _average(redrawn)

    def compare(self, turns: Sequence[Turn], played: int) -> Comparison:
        """Finds the most promising other move, and then measures it with fresh dice.

        The best of many noisy scores is mostly luck, so those scores would overstate the loss.
        """
        seat, allowance = turns[played].seat, self._allowance()
        starts = [self._start(turn) for turn in turns]
        others = [place for place in range(len(turns)) if place != played]
        others = others[:: -(-len(others) // MOST_MOVES)]
        until = self._work + allowance
        while len(others) > 1:  # each round drops the worse half
            trials = self._trials([starts[n] for n in others], (until - self._work) // 4)
            scores = dict(zip(others, [share(_average(w), seat) for w in trials], strict=True))
            others = sorted(others, key=lambda n: -round(scores[n], 9))[: len(others) // 2]
        pairs = self._trials([starts[others[0]], starts[played]], until - self._work)
        gains = [share(other, seat) - share(own, seat) for other, own in zip(*pairs, strict=True)]
        error = UNKNOWN
        if (made := len(gains)) >= FEWEST_TRIALS:
            # The second term keeps a few trials that happen to agree from passing as certain.
            error = min(UNKNOWN, STANDARD_ERRORS * (stdev(gains) / sqrt(made) + 1 / made))
        self._errors.append(error)
        return Comparison(others[0], max(0, fmean(gains)), error)

    def _allowance(self) -> int:
        """This question's part of the work that is left."""
        self._questions -= 1
        return (BUDGET - self._work) // max(1, self._questions + 1)

    def _start(self, turn: Turn) -> Start:
        return partial(turn.play, self._rules)

    def _trials(self, starts: Sequence[Start], allowance: int) -> list[list[Win]]:
        """Plays out each start equally often. In one trial, all get the same dice and choices."""
        wins: list[list[Win]] = [[] for _ in starts]
        until = self._work + allowance
        for _ in range(MOST_TRIALS):
            seed = next(self._seeds)
            for start, own in zip(starts, wins, strict=True):
                own.append(self._play_out(start(Dice(seed)), Dice(seed + 1), Dice(seed + 2)))
            if self._work >= until:
                break
        return wins

    def _play_out(self, state: Any, dice: Dice, choices: Dice) -> Win:
        rules, until = self._rules, self._work + self._longest
        self._work += SETTING_UP
        while (result := rules.result(state)) is None:
            if self._work >= until:
                return [1 / self._seats] * self._seats
            if not (events := rules.proceed(state, dice)):
                seat = min(rules.deciding_seats(state))
                offers = rules.legal_moves_for(state, seat)
                events = rules.decide(state, seat, choices.pick(offers).move, dice)
                self._work += len(offers)
            self._work += 1
            state = evolve(rules, state, events)
        return won(result, self._seats)


def _average(wins: Sequence[Win]) -> Win:
    return mean([(1, win) for win in wins])
