"""Whether `rapsheet dataset` takes more time for a game, or more memory, as the games grow."""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.run import Run

RAPSHEET = sys.executable, "-m", "rapsheet"
SHORT_GAMES = "chase", "--options", '{"max_rounds": 10}'  # about 50 events each


def growth(run: Run) -> None:
    """A dataset of one game gives the cost of starting, which is taken off the others' CPU."""
    sizes = _, few, many = run.size((1, 1000, 10_000), (1, 10, 100))
    with TemporaryDirectory() as games:
        for size in sizes:
            _cost("simulate", *SHORT_GAMES, "--games", str(size), "--save", Path(games, str(size)))
        for _ in range(run.rounds):
            for file_format in "parquet", "csv":
                costs = [_dataset(Path(games, str(size)), file_format) for size in sizes]
                (start, _), (cpu_few, memory_few), (cpu_many, memory_many) = costs
                millis = 1000 * (cpu_few - start) / few, 1000 * (cpu_many - start) / many
                rows = {"CPU a game, ms": millis, "peak memory, MB": (memory_few, memory_many)}
                for row, (small, large) in rows.items():
                    figures = {f"{few:,} games": small, f"{many:,} games": large}
                    run.record(f"{file_format}: {row}", figures | {"Ratio": large / small})


def _dataset(games: Path, file_format: str) -> tuple[float, float]:
    with TemporaryDirectory() as output:
        return _cost("dataset", games, "-o", output, "--format", file_format)


def _cost(*arguments: str | Path) -> tuple[float, float]:
    """A command's CPU seconds and peak megabytes, both with its workers'."""
    before, peak = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), 0
    with subprocess.Popen([*RAPSHEET, *arguments], stdout=subprocess.DEVNULL) as command:
        main = psutil.Process(command.pid)
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [main, *main.children()]))
            time.sleep(0.1)
    if command.returncode:
        raise subprocess.CalledProcessError(command.returncode, command.args)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, peak / 1e6
