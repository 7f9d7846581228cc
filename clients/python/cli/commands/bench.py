"""`rapsheet bench`: measures throughput, latency and CPU cost on a local server."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from typer import Option

from rapsheet.client.cli.bench.load import BenchFailed
from rapsheet.client.cli.bench.run import BenchOptions, run_bench
from rapsheet.client.local import ServerFailed
from rapsheet.terminal import fail

LABELS = {
    "moves_per_s": "Moves a second",
    "server_cpu_us_per_move": "CPU a move, server and Redis (µs)",
    "redis_cpu_us_per_move": "  of which Redis (µs)",
    "p50_ms": "Median time to an answer (ms)",
    "p99_ms": "99th percentile (ms)",
    "server_memory_mb": "Server memory (MB)",
    "moves": "Moves measured",
}
DEFAULTS = BenchOptions()


def register(app: typer.Typer) -> None:
    app.command()(bench)


def bench(
    game_type: Annotated[str, Option(help="The game to play.")] = DEFAULTS.game_type,
    games: Annotated[int, Option(min=1, max=20_000, help="Games played at once.")] = DEFAULTS.games,
    unary: Annotated[
        bool, Option("--unary", help="Use SubmitMove and WatchGame, not Play.")
    ] = False,
    spectators: Annotated[int, Option(min=0, max=1000, help="Watchers of each game.")] = 0,
    idle_games: Annotated[
        int, Option(min=0, max=20_000, help="More running games, whose two players only watch.")
    ] = 0,
    workers: Annotated[int, Option(min=1, max=64, help="Server processes.")] = DEFAULTS.workers,
    warmup: Annotated[
        float, Option(min=0, max=600, help="Seconds before measuring.")
    ] = DEFAULTS.warmup,
    seconds: Annotated[
        float, Option(min=0.1, max=600, help="Seconds measured.")
    ] = DEFAULTS.seconds,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Start a server and its Redis, play real games on it over loopback, and show their cost."""
    options = BenchOptions(
        game_type, games, unary, spectators, idle_games, workers, warmup, seconds
    )
    try:
        with Console(stderr=True).status(f"Playing for {warmup + seconds:g} s"):
            figures = run_bench(options)
    except (BenchFailed, ServerFailed) as error:
        fail(str(error))
    if as_json:
        typer.echo(json.dumps(figures))
        return
    table = Table(show_header=False, box=None)
    table.add_column()
    table.add_column(justify="right")
    for name, label in LABELS.items():
        table.add_row(label, f"{figures[name]:,}")
    Console().print(table)
