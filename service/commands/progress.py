"""Shows how far a long command has come: by a bar on a terminal, and by lines anywhere else."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import Progress

LINE_SECONDS = 2


@contextmanager
def showing_progress(lines: bool = True) -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function that takes a step's name, how much is done, and of how much."""
    console, last = Console(stderr=True), ("", 0.0)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task("")

        def show(step: str, done: int, total: int) -> None:
            nonlocal last
            bars.update(bar, description=step, completed=done, total=total)
            due = step != last[0] or time.monotonic() - last[1] >= LINE_SECONDS
            if lines and due and not console.is_terminal:
                last = step, time.monotonic()
                typer.echo(f"{step}: {done:,} of {total:,}", err=True)

        yield show
