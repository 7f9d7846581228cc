"""Judges positions of any game by playing them out at random, within a budget of work.

The budget counts calls of the rules and not seconds, so every machine gives the same numbers. The
game's bots are not used: nothing bounds their time, and one that never varies would show no error.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from math import fsum, sqrt
from statistics import fmean
from typing import Any

from rapsheet.domain.analysis.history import Step
from rapsheet.domain.analysis.playing import (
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
from rapsheet.domain.rules import Rules
from rapsheet.v1.analysis_pb2 import ANALYSIS_METHOD_ROLLOUTS

BUDGET = 600_000  # for one game, in calls of the rules and moves listed
SETTING_UP = 5  # the work of starting one rollout
MOST_TRIALS = 500
STANDARD_ERRORS = 2.5  # in the error of a loss; a game has many decisions, so 2 would mark noise
MOST_MOVES = 16  # that are tried of one decision
UNKNOWN = 1.0  # as an error, it exceeds every loss

Start = Callable[[Dice], Any]  # gives the state from which a rollout begins


class Rollouts:
    """Call `assess` for each step, in order, and `compare` for each decision.

    A long game leaves few trials for each step. So what they show is weighed against how much one
    step can be expected to change: in all, a game's steps move a chance from about 0.5 to 0 or 1.
    """

    method = ANALYSIS_METHOD_ROLLOUTS

    def __init__(self, rules: Rules[Any], seats: int, steps: int, decisions: int) -> None:
        self._rules, self._seats, self._questions = rules, seats, steps + decisions
        self._work, self._seeds = 0, count(0, 3)
        self._errors: list[float] = []
        # A rollout that goes on for longer is given up, so that each question can afford two.
        self._longest = max(1, BUDGET // max(1, self._questions) // 2)
        self._step_variance = 0.25 / max(1, steps)
        self._win: Win = [1 / seats] * seats  # after the last step
        self._variance = UNKNOWN  # of that

    @property
    def error(self) -> float:
        return fmean(self._errors) if self._errors else 0

    def assess(self, step: Step) -> Assessment:
        starts: list[Start] = [lambda _: step.after]
        if step.turn and step.drew:
            starts.append(self._start(step.turn))
        drawn, *redrawn = self._trials(starts, self._allowance())
        seats = range(self._seats)
        luck = [self._difference(drawn, usual, seat)[0] for usual in redrawn for seat in seats]
        # A Kalman filter, which starts afresh where the position jumps.
        noise = max(_variance_of_mean([win[seat] for win in drawn]) for seat in seats)
        doubt = self._variance + self._step_variance
        trust = doubt / (doubt + noise) if step.turn else 1
        self._win = mean([(trust, _average(drawn)), (1 - trust, self._win)])
        self._variance = trust * noise
        return Assessment(self._win, luck)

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
        other, own = self._trials([starts[others[0]], starts[played]], until - self._work)
        loss, error = self._difference(other, own, seat)
        self._errors.append(error)
        return Comparison(others[0], max(0, loss), error)

    def _difference(self, one: list[Win], other: list[Win], seat: int) -> tuple[float, float]:
        """How much better the first trials went for a seat, and the error of that.

        A difference within its error is shrunk, or a game's totals would add up mostly noise.
        """
        gains = [share(a, seat) - share(b, seat) for a, b in zip(one, other, strict=True)]
        gain, noise = fmean(gains), _variance_of_mean(gains)
        error = min(UNKNOWN, STANDARD_ERRORS * sqrt(noise))
        if abs(gain) <= error:
            gain *= self._step_variance / (self._step_variance + noise)
        return gain, error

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


def _variance_of_mean(samples: Sequence[float]) -> float:
    """It allows for one more sample that differs by 1, so a few that agree prove nothing."""
    average = fmean(samples)
    return (fsum((each - average) ** 2 for each in samples) + 1) / len(samples) ** 2
