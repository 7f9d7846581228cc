"""The long fault test: python -m tests.chaos --faults 200 --seed 1."""

import argparse
import sys
import time

from tests.chaos.run import run

parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=run.__doc__)
parser.add_argument("--faults", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--tables", type=int, default=8, help="games played at once")
options = parser.parse_args()

print(f"Playing through {options.faults} faults, with seed {options.seed}.", flush=True)
began = time.monotonic()
report = run(options.faults, options.seed, options.tables)
totals = {"problems": len(report.problems), "seconds": round(time.monotonic() - began)}
for name, count in [*sorted(report.faults.items()), *report.figures.items(), *totals.items()]:
    print(f"{count:>9,}  {name}")
sys.exit("\n".join(report.problems) or 0)
