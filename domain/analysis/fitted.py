"""Turns a position's features into chances, with weights from scripts/fit_estimates.py."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from math import exp
from typing import NamedTuple

FILE = "estimate.json"


class Features(NamedTuple):
    """What speaks for each seat that can still win. Each `group` has weights of its own."""

    group: str
    by_seat: Mapping[int, Mapping[str, float]]


class Fitted:
    """A multinomial logistic model, from the `estimate.json` in a game's package."""

    def __init__(self, package: str) -> None:
        fitted = json.loads(files(package).joinpath(FILE).read_text("utf-8"))
        self.error: float = fitted["error"]
        self.weights: Mapping[str, Mapping[str, float]] = fitted["weights"]

    def chances(self, features: Features, seats: int) -> Sequence[float]:
        weights = self.weights[features.group]
        scores = {
            seat: sum([weights[name] * value for name, value in own.items()])
            for seat, own in features.by_seat.items()
        }
        highest = max(scores.values())
        odds = [exp(scores[seat] - highest) if seat in scores else 0 for seat in range(seats)]
        total = sum(odds)
        return [each / total for each in odds]
