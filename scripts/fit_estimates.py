"""Fits the weights of Chase's and Duel's estimates, on games of the strong bot against itself.

    pip install --constraint constraints.txt --editable '.[fit]'
    python scripts/fit_estimates.py chase duel

It rewrites each game's estimate.json. Run it after changing a game's `features` or its strong bot,
and then check the result on other games with `make bench ARGS=analysis`.
"""

import argparse
import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from rapsheet.domain.analysis.fitted import FILE, Features
from rapsheet.domain.analysis.lookahead import Lookahead
from rapsheet.domain.analysis.playing import Dice, Turn, evolve, won
from rapsheet.domain.catalog import GameType
from rapsheet.domain.rules import Position, Setup, Sight
from rapsheet.support.plugins import installed_games


class Plan(NamedTuple):
    games: int
    seat_counts: tuple[int, ...]  # in turn
    sampled: float  # the share of the positions that is fitted on


PLANS = {"chase": Plan(3000, (2, 3, 2, 4, 2, 3, 2, 6, 2, 5), 1), "duel": Plan(1500, (2,), 0.25)}
# A result says little about one position. So later passes fit to a blend of the result and of the
# last pass's estimates of the positions that followed: TD(lambda).
PASSES, LAMBDA = 6, 0.85
RIDGE = 0.5
GAMES_FOR_ERROR = 30


def self_play(game_type: GameType, seats: int, seed: str) -> Iterator[Turn]:
    """Each position of one game at which a seat decides or chance draws, and last its end."""
    rules, random, content = game_type.rules, Random(seed), game_type.default_content.message
    setup = Setup(seats, rules.options_type(), content)
    setup = setup._replace(options=rules.complete_options(setup))
    state, dice = rules.initial(setup), CountedDice(random.getrandbits(64))
    while rules.result(state) is None:
        dice.drew = False
        if not (events := rules.proceed(state, dice)):
            seat, moves = rules.waiting_for(state), [o.move for o in rules.legal_moves(state)]
            position = Position(setup, seat, rules.view(state, Sight(seat)), moves)
            yield (turn := Turn(state, seat, rules.bots["strong"](position, random)))
            events = turn.events(rules, dice)
        elif dice.drew:
            yield Turn(state)
        state = evolve(rules, state, events)
    yield Turn(state)


class CountedDice(Dice):
    drew = False

    def pick(self, items: Any) -> Any:
        self.drew = True
        return super().pick(items)

    pick_hidden = pick


class Positions:
    """The sampled positions of many games, in the order of play."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.features: list[Features] = []
        self.ends: list[tuple[int, Any]] = []  # for each game: where its positions end, its result

    def groups(self) -> Iterator[tuple[str, list[int], list[str], np.ndarray, np.ndarray]]:
        """Each group's name, positions, features' names and values, and seats that are out."""
        for group in sorted({each.group for each in self.features}):
            rows = [n for n, each in enumerate(self.features) if each.group == group]
            seats = [self.features[n].by_seat for n in rows]
            names = sorted({name for each in seats for own in each.values() for name in own})
            values = np.zeros((len(rows), self.width, len(names)))
            out = np.full((len(rows), self.width), -np.inf)
            for row, each in enumerate(seats):
                for seat, own in each.items():
                    values[row, seat], out[row, seat] = [own.get(name, 0) for name in names], 0
            yield group, rows, names, values, out

    def targets(self, estimates: np.ndarray, decay: float) -> np.ndarray:
        targets, start = np.zeros_like(estimates), 0
        for end, target in self.ends:
            for row in reversed(range(start, end)):
                targets[row] = target
                target = decay * target + (1 - decay) * estimates[row]
            start = end
        return targets


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def regress(values: np.ndarray, out: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Multinomial logistic regression by Newton's method."""
    weights = np.zeros(values.shape[2])
    for _ in range(12):
        chances = softmax(values @ weights + out)
        centred = values - np.einsum("ns,nsf->nf", chances, values)[:, None]
        slope = np.einsum("ns,nsf->f", targets, centred) - RIDGE * weights
        flat = (centred * np.sqrt(chances)[..., None]).reshape(chances.size, len(weights))
        weights += np.linalg.solve(flat.T @ flat + RIDGE * np.eye(len(weights)), slope)
    return weights


def fit(positions: Positions) -> dict[str, dict[str, float]]:
    groups, fitted = list(positions.groups()), {}
    estimates = np.zeros((len(positions.features), positions.width))
    for number in range(PASSES):
        targets = positions.targets(estimates, LAMBDA if number else 1)
        for group, rows, names, values, out in groups:
            weights = regress(values, out, targets[rows])
            estimates[rows] = softmax(values @ weights + out)
            fitted[group] = dict(zip(names, weights.round(4).tolist(), strict=True))
    return fitted


def collect(game_type: GameType, module: Any, plan: Plan) -> Positions:
    positions, random = Positions(max(plan.seat_counts)), Random(0)
    for number in range(plan.games):
        seats = plan.seat_counts[number % len(plan.seat_counts)]
        *turns, end = self_play(game_type, seats, f"fit/{number}")
        if (result := game_type.rules.result(end.state)) and result.winners:
            sampled = [turn.state for turn in turns if random.random() < plan.sampled]
            positions.features += filter(None, map(module.features, sampled))
            positions.ends.append((len(positions.features), np.array(won(result, positions.width))))
    return positions


def measure_error(game_type: GameType) -> float:
    """The loss that the strong bot's own moves exceed in one of twenty decisions in open games.

    Where the estimate and the bot disagree by less, either may be right.
    """
    rules, losses = game_type.rules, []
    judge = Lookahead(rules, 2)
    for number in range(GAMES_FOR_ERROR):
        for state, seat, move in self_play(game_type, 2, f"error/{number}"):
            moves = [offer.move for offer in rules.legal_moves(state)] if move is not None else []
            if len(moves) > 1 and 0.1 < judge.chances(state)[seat] < 0.9:
                turns = [Turn(state, seat, each) for each in moves]
                losses.append(judge.compare(turns, moves.index(move)).loss)
    return round(float(np.quantile(losses, 0.95)), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game_types", nargs="+", choices=PLANS)
    parser.add_argument("--games", type=int, help="fewer, for a trial")
    arguments = parser.parse_args()
    for name in arguments.game_types:
        game_type, plan = installed_games().newest(name), PLANS[name]
        module = import_module(f"rapsheet.domain.{name}.estimate")
        plan = plan._replace(games=arguments.games or plan.games)
        module.FITTED.weights = weights = fit(collect(game_type, module, plan))
        text = json.dumps({"error": measure_error(game_type), "weights": weights}, indent=2)
        Path(module.__file__).with_name(FILE).write_text(f"{text}\n")
        print(name, text)


if __name__ == "__main__":
    main()
