"""Runs the cases that are named, or the usual ones, and prints their figures as Markdown."""

import asyncio
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
import uvloop
from typer import Argument, Option

from benchmarks import (
    analysis,
    analysis_crowd,
    bots,
    crowds,
    datasets,
    growth,
    ledger,
    moves,
    presence,
    tools,
)
from benchmarks.run import Run

CASES: dict[str, Callable[[Run], None]] = {
    "moves": moves.against_peer,
    "replicas": moves.waiting_for_replicas,
    "watchers": crowds.watchers,
    "presence": presence.cost,
    "dead-replica": presence.dead_replica,
    "overload": crowds.overload,
    "length": growth.length,
    "storage": growth.storage,
    "ledger": ledger.growth,
    "start-up": tools.start_up,
    "sdk": tools.sdk,
    "auditors": tools.auditors,
    "dataset": datasets.growth,
    "queries": tools.queries,
    "bot-timing": bots.timing,
    "start-player": bots.start_player,
    "analysis": analysis.quality,
    "analysis-crowd": analysis_crowd.delays,
}
ON_REQUEST = "bot-timing", "start-player", "analysis"  # slow, and the same on any machine


def main(
    cases: Annotated[list[str] | None, Argument(help=f"Of {', '.join(CASES)}.")] = None,
    rounds: Annotated[int, Option(min=1, max=25, help="How often each figure is taken.")] = 3,
    quick: Annotated[
        bool, Option("--quick", help="One round at tiny sizes, to try the program.")
    ] = False,
    baseline: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="The Python of an installation to compare with."),
    ] = None,
    report: Annotated[
        Path, Option(dir_okay=False, help="Where the figures are saved as they come.")
    ] = Path("benchmarks/report.md"),
) -> None:
    """Run the cases that are named, or all but the slowest, and print their figures."""
    if unknown := [name for name in cases or () if name not in CASES]:
        raise typer.BadParameter(f"there is no case {unknown[0]}; choose from {', '.join(CASES)}")
    runner = asyncio.Runner(loop_factory=uvloop.new_event_loop)
    run, failed = Run(1 if quick else rounds, quick, baseline, report, runner), []
    for name in cases or [name for name in CASES if name not in ON_REQUEST]:
        run.table, began = name, time.monotonic()
        try:
            CASES[name](run)
        except Exception:  # the other cases are still worth running
            traceback.print_exc()
            failed.append(name)
        print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(run.report())
    if failed:
        sys.exit(f"These cases failed: {', '.join(failed)}.")


if __name__ == "__main__":
    typer.run(main)
