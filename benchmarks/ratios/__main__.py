"""Measures the rows that are named, or all, and prints a Markdown table."""

import shutil
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop
from typer import Argument, Option

from benchmarks.ratios import fanout, fold, history, hold, moves, overload
from benchmarks.ratios.rows import ROWS, Sample, number, report
from benchmarks.ratios.session import Session

# Each of these sets its servers up once, for all its rows and runs.
MEASUREMENTS = {
    history.measure: {"resume", "past"},
    hold.measure: {"hold"},
    overload.measure: {"flood", "overload"},
    moves.measure: {"replicas", "peer", "browser"},
    fanout.measure: {"spectators", "delay"},
    moves.measure_idle: {"idle"},
    fold.measure: {"fold"},
}


def main(
    rows: Annotated[list[str] | None, Argument(help=f"Of {', '.join(ROWS)}.")] = None,
    runs: Annotated[int, Option(min=1, max=25, help="Runs of each row.")] = 3,
    seconds: Annotated[float, Option(min=1, max=60, help="How long a run measures each load.")] = 6,
    python: Annotated[
        str, Option(help="The Python of the installation to measure.")
    ] = sys.executable,
    release: Annotated[str, Option(help="For `fold`: the Python of the release.")] = "",
    peer: Annotated[
        str,
        Option(
            help="For `peer`: its CPU a move in µs, or a command whose last line is JSON with "
            "server_cpu_us_per_move."
        ),
    ] = "",
) -> None:
    """Measure the rows that are named, or all, and print a Markdown table."""
    needs = {"fold": ("--release", release), "peer": ("--peer", peer)}
    lacking = {row: option for row, (option, given) in needs.items() if not given}
    for row in rows or []:
        if row not in ROWS:
            raise typer.BadParameter(f"there is no row {row}; choose from {', '.join(ROWS)}")
        if row in lacking:
            raise typer.BadParameter(f"the row {row} needs {lacking[row]}")
    for path in filter(None, (python, release)):
        if not shutil.which(path):
            raise typer.BadParameter(f"there is no program {path}")
    if not rows:
        rows = [row for row in ROWS if row not in lacking]
        for row, option in lacking.items():
            print(f"Leaving out {row}, which needs {option}.", file=sys.stderr)
    with TemporaryDirectory() as folder:
        session = Session(rows, runs, seconds, python, release, peer, Path(folder))
        samples, failed = uvloop.run(measure(session))
    print(*report(samples), sep="\n")
    raise typer.Exit(int(failed))


async def measure(session: Session) -> tuple[list[Sample], bool]:
    """The samples, and whether a measurement failed. A failure does not lose the other rows."""
    samples, failed, began = [], False, time.monotonic()
    for measurement, rows in MEASUREMENTS.items():
        if rows.isdisjoint(session.rows):
            continue
        try:
            async for sample in measurement(session):
                samples.append(sample)
                figures = f"{number(sample.measured)} over {number(sample.baseline)}"
                print(
                    f"{time.monotonic() - began:4.0f} s  {sample.row}: {figures}", file=sys.stderr
                )
        except Exception:
            traceback.print_exc()
            failed = True
    return samples, failed


typer.run(main)
