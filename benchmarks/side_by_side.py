"""CPU a move of several installations: python -m benchmarks.side_by_side PYTHON PYTHON...

Their servers run at the same time on one core, so a machine's drift strikes all alike. Each gets
a share of that core, which makes idle work count for more. It needs Linux and two cores.
"""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import uvloop

from benchmarks.ratios.session import Session

RUNS, SECONDS = 7, 6


@contextmanager
def on_one_core() -> Iterator[None]:
    """Processes that are started inside share one core. This one then keeps to the others."""
    first, *others = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {first})
    yield
    os.sched_setaffinity(0, others)


async def main(pythons: list[str]) -> None:
    session = Session([], RUNS, SECONDS, sys.executable, "", "", Path())
    with ExitStack() as stack:
        with on_one_core():
            servers = [stack.enter_context(session.server(python=each)) for each in pythons]
        runs = [await asyncio.gather(*map(session.move_cost, servers)) for _ in range(RUNS)]
    for index, python in enumerate(pythons):
        ratios = [run[index] / run[0] for run in runs]
        print(f"{python}: {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    uvloop.run(main(sys.argv[1:]))
