"""One run of the benchmarks: its options, the figures that cases record, and their report."""

import asyncio
import sys
from collections.abc import Coroutine, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import TypeVar

Size = TypeVar("Size")
Result = TypeVar("Result")
Rows = dict[str, dict[str, list[float]]]  # by row and column, one value for each round


@dataclass
class Run:
    rounds: int
    quick: bool
    baseline: Path | None  # the Python of another installation, for cases that compare with one
    report_path: Path
    runner: asyncio.Runner
    table: str = ""  # the heading under which figures are recorded
    _tables: dict[str, Rows] = field(default_factory=dict)

    def size(self, full: Size, quick: Size) -> Size:
        return quick if self.quick else full

    def wait(self, work: Coroutine[None, None, Result]) -> Result:
        """All cases share one event loop, since gRPC goes on calling a loop that is closed."""
        return self.runner.run(work)

    def record(self, row: str, figures: Mapping[str, float]) -> None:
        """Adds one round's figures, by column, and saves the report so far."""
        columns = self._tables.setdefault(self.table, {}).setdefault(row, {})
        for column, value in figures.items():
            columns.setdefault(column, []).append(value)
        shown = "; ".join(f"{column} {_number(value)}" for column, value in figures.items())
        print(f"{row}: {shown}", file=sys.stderr)
        self.report_path.write_text(self.report())

    def report(self) -> str:
        """Markdown tables. A cell has the median of the rounds, and their range."""
        return "\n".join(line for each in self._tables.items() for line in _table(*each))


def _table(heading: str, rows: Rows) -> Iterator[str]:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    yield f"## {heading}\n"
    yield f"| | {' | '.join(columns)} |"
    yield "|---" * (1 + len(columns)) + "|"
    for name, row in rows.items():
        yield f"| {name} | {' | '.join(_cell(row.get(column, [])) for column in columns)} |"
    yield ""


def _cell(values: list[float]) -> str:
    if not values:
        return ""
    middle, least, most = map(_number, (median(values), min(values), max(values)))
    return middle if least == most else f"{middle} ({least} to {most})"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
