"""`rapsheet bench`: measures throughput, latency and CPU cost on a local server."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from typer import Option

from rapsheet.client.cli.arguments import duration_option
from rapsheet.client.cli.bench.capacity import HUMAN_PACE, MAX_GAMES, MAX_P99_MS
from rapsheet.client.cli.bench.generator import Workload
from rapsheet.client.cli.bench.load import BenchFailed
from rapsheet.client.cli.bench.run import BenchOptions, run_bench
from rapsheet.client.local import ServerFailed
from rapsheet.support.terminal import fail

LABELS = {
    "games_per_core": "Games a core",
    "games": "Games at once",
    "moves_per_s": "Moves a second",
    "server_cpu_us_per_move": "CPU a move, server and Redis (µs)",
    "redis_cpu_us_per_move": "  of which Redis (µs)",
    "cores_used": "Cores in use",
    "p50_ms": "Median time to an answer (ms)",
    "p99_ms": "99th percentile (ms)",
    "server_memory_mb": "Server memory (MB)",
    "moves": "Moves measured",
}
DEFAULTS = BenchOptions()
MAX_SECONDS = 600


def register(app: typer.Typer) -> None:
    app.command()(bench)


def bench(
    game_type: Annotated[str, Option(help="The game to play.")] = DEFAULTS.workload.game_type,
    games: Annotated[
        int, Option(min=1, max=MAX_GAMES, help="Games played at once.")
    ] = DEFAULTS.games,
    unary: Annotated[
        bool, Option("--unary", help="Use SubmitMove and WatchGame, not Play.")
    ] = False,
    browser: Annotated[
        bool, Option("--browser", help="Use them as the web table does: Connect over HTTP/1.1.")
    ] = False,
    pace: Annotated[
        float,
        duration_option(
            f"Mean pause before a move. With --capacity, 0 means {HUMAN_PACE:g} s.", 0, MAX_SECONDS
        ),
    ] = 0,
    capacity: Annotated[
        bool,
        Option("--capacity", help=f"Add games until p99 is {MAX_P99_MS} ms or the cores are full."),
    ] = False,
    spectators: Annotated[int, Option(min=0, max=1000, help="Watchers of each game.")] = 0,
    idle_games: Annotated[
        int, Option(min=0, max=20_000, help="More running games, whose two players only watch.")
    ] = 0,
    replicas: Annotated[
        int, Option(min=1, max=8, help="Servers on one Redis. A game's players use different ones.")
    ] = DEFAULTS.replicas,
    workers: Annotated[
        int, Option(min=1, max=64, help="Processes of each server.")
    ] = DEFAULTS.workers,
    warmup: Annotated[
        float, duration_option("Time before measuring, such as 4 or 4s.", 0, MAX_SECONDS)
    ] = DEFAULTS.warmup,
    seconds: Annotated[
        float, duration_option("Time measured, such as 10 or 2m.", 0.1, MAX_SECONDS)
    ] = DEFAULTS.seconds,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Start a server and its Redis, play real games on it over loopback, and show their cost."""
    pace = pace or (HUMAN_PACE if capacity else 0)
    workload = Workload(game_type, unary, browser, spectators, pace)
    options = BenchOptions(
        workload, games, idle_games, replicas, workers, warmup, seconds, capacity
    )
    status = (
        "Adding games, for a few minutes" if capacity else f"Playing for {warmup + seconds:g} s"
    )
    try:
        with Console(stderr=True).status(status):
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
        if name in figures:
            table.add_row(label, f"{figures[name]:,}")
    Console().print(table)
    if capacity and not figures["limit_found"]:
        typer.echo("The search ended before it met a limit, so the server may carry more.")
