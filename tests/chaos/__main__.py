"""Plays games through faults of every kind, and checks that nothing is lost or doubled."""

import argparse
import multiprocessing
import statistics
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed

from tests.chaos.run import KINDS, Report, plan, play_round

parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
parser.add_argument("--faults", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--tables", type=int, default=4, help="games played at once in a deployment")
parser.add_argument("--jobs", type=int, default=6, help="deployments that run side by side")
parser.add_argument("--only", default="", metavar="WORD", help="only kinds with this in their name")
options = parser.parse_args()
kinds = [kind for kind in KINDS if options.only.lower() in kind.lower()]
if not kinds:
    parser.error(f"no such kind of fault; the kinds are: {'; '.join(KINDS)}")

print(f"Playing through {options.faults} faults, with seed {options.seed}.", flush=True)
began, total = time.monotonic(), Report()
with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
    rounds = plan(options.faults, options.seed, kinds)
    playing = {
        pool.submit(play_round, each, options.tables, keep_logs=True): each for each in rounds
    }
    for done in as_completed(playing):
        error = done.exception()
        trace = "".join(traceback.format_exception(error)) if error else ""
        report = Report(problems=[f"a round failed: {trace}"]) if error else done.result()
        total.add(report)
        progress = f"{time.monotonic() - began:6.0f} s {total.faults.total():6,} faults"
        print(progress, playing[done].deployment.__name__, *report.problems, sep="  ", flush=True)

total.problems += [f"never struck: {kind}" for kind in kinds if not total.faults[kind]]
counts = {kind: total.faults[kind] for kind in kinds} | total.figures
counts |= {"problems": len(total.problems), "seconds": round(time.monotonic() - began)}
for name, count in counts.items():
    print(f"{count:>9,}  {name}")
if pauses := total.pauses:
    figures = f"{statistics.median(pauses):.1f} s at the median, and {max(pauses):.1f} s at most"
    print(f"The loss of one of two replicas paused writes for {figures}.")
sys.exit("\n".join(total.problems) or 0)
