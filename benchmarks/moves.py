"""What a move costs under the loads of `rapsheet bench`, each on a new server."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from google.protobuf.duration_pb2 import Duration

from benchmarks import peer
from benchmarks.run import Run
from rapsheet.client.cli.bench.generator import Figures, Workload, generate_load
from rapsheet.client.cli.bench.run import BenchOptions, run_bench
from rapsheet.client.cli.bench.servers import bench_server
from rapsheet.client.local import LocalServer
from rapsheet.v1.game_pb2 import Clock
from tests.support.redis import RedisServer

CPU = "server_cpu_us_per_move"
COLUMNS = {
    CPU: "CPU a move, µs",
    "redis_cpu_us_per_move": "Of it Redis",
    "moves_per_s": "Moves a second",
    "p50_ms": "p50, ms",
    "p99_ms": "p99, ms",
    "server_memory_mb": "Memory, MB",
}
RATED = {"rated": True, "clock": Clock(bank=Duration(seconds=600), increment=Duration(seconds=2))}
PEER_WARMUP = 12  # seconds, for Node's compiler


def against_peer(run: Run) -> None:
    """Each round takes every load in turn. A ratio is between two figures of the same round."""
    usual = run.size(BenchOptions(), BenchOptions(games=4, warmup=0.5, seconds=1))
    paced = usual._replace(games=run.size(500, 20), workload=Workload(pace=1))
    crowded = usual._replace(games=run.size(2000, 60), workload=Workload(pace=3))
    bench = partial(run_bench, wait=run.wait)

    def record(name: str, figures: Figures, **others: Figures) -> Figures:
        ratios = {f"CPU over {other}": figures[CPU] / each[CPU] for other, each in others.items()}
        run.record(name, {label: figures[key] for key, label in COLUMNS.items()} | ratios)
        return figures

    def ours(**workload: Any) -> Figures:
        return bench(usual._replace(workload=Workload(**workload)))

    def peers(options: BenchOptions) -> Figures:
        with redis_on_disk("--appendfsync", "everysec") as redis:
            return peer.measure(redis, options._replace(warmup=run.size(PEER_WARMUP, 3)))

    for _ in range(run.rounds):
        theirs = record("boardgame.io", peers(usual))
        play = record("`Play`", ours(), peer=theirs)
        record("Rated, with a clock", ours(terms=RATED), peer=theirs, Play=play)
        record("Browser", ours(browser=True), peer=theirs)
        record("Unary gRPC", ours(unary=True), peer=theirs)
        record("Chase", ours(game_type="chase"), Play=play)
        record("Two servers", bench(usual._replace(replicas=2)), Play=play)
        theirs = record("boardgame.io, human pace", peers(paced))
        record("`Play`, human pace", bench(paced), peer=theirs)
        record("`Play`, many slow games", bench(crowded))


def waiting_for_replicas(run: Run) -> None:
    """A Redis primary with up to two replicas on loopback, all of which confirm each write."""

    async def measure(server: LocalServer, redises: list[psutil.Process], games: int) -> Figures:
        async with generate_load([server], Workload()) as generator:
            await generator.set_games(games)
            return await generator.measure(*run.size((1.5, 4), (0.2, 0.5)), redises)

    for _ in range(run.rounds):
        for count in range(3):
            with ExitStack() as stack:
                primary, *replicas = [
                    stack.enter_context(redis_on_disk()) for _ in range(count + 1)
                ]
                for replica in replicas:
                    replica.follow(primary.port)
                options = "--redis", primary.url, "--wait-replicas", str(count)
                server = stack.enter_context(bench_server(1, *options))
                redises = [psutil.Process(each.process.pid) for each in (primary, *replicas)]
                for games in 1, 32:
                    figures = run.wait(measure(server, redises, games))
                    shown = {label: figures[key] for key, label in COLUMNS.items()}
                    run.record(f"Replicas: {count}, games: {games}", shown)


@contextmanager
def redis_on_disk(*options: str) -> Iterator[Any]:
    """The tests' Redis keeps its files in memory, where an fsync costs nothing."""
    with TemporaryDirectory() as folder, RedisServer("--dir", folder, *options) as redis:
        yield redis
