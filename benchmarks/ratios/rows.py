"""The rows, their limits, and the Markdown report."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    title: str
    unit: str
    limit: float
    aim: float

    def is_met(self, ratio: float) -> bool:
        return ratio <= self.limit if self.aim < self.limit else ratio >= self.limit


class Sample(NamedTuple):
    """One run of one row."""

    row: str
    measured: float
    baseline: float
    details: Mapping[str, float] = {}
    worst_case: str = ""


ROWS = {
    "resume": Row("Resuming a watch 3 versions behind, over resuming at the head", "ms", 2, 1.2),
    "past": Row("`GetGame` or a repeated command at event 10,000, over event 100", "ms", 2, 1.2),
    "hold": Row("The longest hold of the event loop, over a move", "ms", 30, 10),
    "flood": Row("A turn while one caller offers 5 times capacity, over a calm one", "ms", 5, 2),
    "overload": Row("Calls answered at 5 times capacity, over those at capacity", "/s", 0.9, 1),
    "replicas": Row("CPU a move with the players on two replicas, over one", "µs", 1.4, 1.2),
    "spectators": Row(
        "CPU a move for 1,000 spectators on another replica, over the mover's own", "ms", 1.2, 1.05
    ),
    "delay": Row("Delay to a rival on another replica, over the same replica", "ms", 2, 1.3),
    "peer": Row("CPU a `Play` move, over the peer's", "µs", 1.2, 1),
    "browser": Row("CPU a browser's move, over a `Play` move", "µs", 1.25, 1.1),
    "idle": Row("CPU a move beside 5,000 idle games, over one without", "µs", 1.2, 1.05),
    "fold": Row("Loading a Duel that is not cached, over the release", "ms", 1.2, 1.0),
}


def report(samples: Sequence[Sample]) -> Iterable[str]:
    """A table of medians, and each row's details. A ratio is the median of the runs' ratios."""
    by_row = {name: runs for name in ROWS if (runs := [s for s in samples if s.row == name])}
    yield "| Row | What | Measured | Baseline | Ratio | Range | Limit | Aim |"
    yield "|---|---|---|---|---|---|---|---|"
    for name, runs in by_row.items():
        row, ratios = ROWS[name], [run.measured / run.baseline for run in runs]
        ratio = number(median(ratios))
        cells = [
            f"`{name}`",
            row.title,
            f"{number(median(run.measured for run in runs))} {row.unit}",
            f"{number(median(run.baseline for run in runs))} {row.unit}",
            ratio if row.is_met(median(ratios)) else f"**{ratio}, missed**",
            f"{number(min(ratios))} to {number(max(ratios))}",
            f"{row.limit:g}",
            f"{row.aim:g}",
        ]
        yield f"| {' | '.join(cells)} |"
    for name, runs in by_row.items():
        if labels := dict.fromkeys(label for run in runs for label in run.details):
            yield f"\n`{name}`:"
        for label in labels:
            yield f"- {label}: {number(median(run.details.get(label, 0) for run in runs))}"
        if worst := dict.fromkeys(run.worst_case for run in runs if run.worst_case):
            yield f"- The worst: {'; '.join(worst)}"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
