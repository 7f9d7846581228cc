"""What crowds cost the players: idle games, spectators, and more reads than a server can answer."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from typing import Any, NamedTuple

import grpc
import uvloop

from benchmarks.growth import EndlessChase
from benchmarks.moves import CPU
from benchmarks.run import Run
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.generator import Workload, generate_load
from rapsheet.client.cli.bench.run import BenchOptions, run_bench
from rapsheet.client.cli.bench.servers import bench_server, read_usage
from rapsheet.client.local import LocalServer
from rapsheet.v1.game_service_pb2 import ListEventsRequest

FACTOR = 5  # times the reads that a server can answer
IN_FLIGHT_AT_CAPACITY = 4
LEAD_IN_SECONDS = 1


def watchers(run: Run) -> None:
    usual = run.size(BenchOptions(warmup=2, seconds=6), BenchOptions(games=4, warmup=0, seconds=1))
    idle, spectators = run.size((5000, 250), (20, 5))
    beside_idle = usual._replace(idle_games=idle)
    watched = usual._replace(games=4, workload=Workload(spectators=spectators, pace=0.2))
    for _ in range(run.rounds):
        alone, beside = (run_bench(each, run.wait) for each in (usual, beside_idle))
        figures = {"CPU a move, µs": beside[CPU], "Over a move alone": beside[CPU] / alone[CPU]}
        run.record(f"Beside {idle:,} idle games", figures | {"MB": beside["server_memory_mb"]})
        cost = run_bench(watched, run.wait)[CPU]
        figures = {"CPU a move, µs": cost, "For each spectator": cost / spectators}
        run.record(f"{spectators} spectators at each of 4 games", figures)


def overload(run: Run) -> None:
    """The crowd meets no limit for each caller, as if callers were many. The flooder does."""
    events, seconds = run.size((1000, 4), (100, 0.5))

    async def measure(unlimited: LocalServer, limited: LocalServer) -> None:
        crowd = await Readers.of(unlimited, events, callers=32, deadline=1)
        flooder = await Readers.of(limited, events, callers=1, deadline=10)  # so its calls pile up
        for _ in range(run.rounds):
            capacity = await elsewhere(crowd.capacity, seconds)
            answered = await elsewhere(crowd.offer, FACTOR * capacity, seconds)
            memory = read_usage(unlimited).memory_bytes / 1e6
            figures = {"At capacity": capacity, "Loaded": answered, "Ratio": answered / capacity}
            run.record("Reads answered a second, for a crowd", figures | {"MB": memory})
            async with generate_load([limited], Workload(pace=0.5)) as players:
                await players.set_games(32)
                calm = await players.measure(LEAD_IN_SECONDS, seconds)
                flood = elsewhere(flooder.offer, FACTOR * capacity, seconds)
                loaded, _ = await asyncio.gather(players.measure(LEAD_IN_SECONDS, seconds), flood)
            for key in "p50", "p99":
                before, after = calm[f"{key}_ms"], loaded[f"{key}_ms"]
                figures = {"Calm": before, "Loaded": after, "Ratio": after / before}
                run.record(f"A move's {key} in ms, beside one flooder", figures)

    def elsewhere(*call: Any) -> "asyncio.Future[float]":
        """Readers have a process of their own, so that their work is in no player's latency."""
        return asyncio.wrap_future(pool.submit(_in_one_loop, *call))

    with (
        bench_server(1, "--read-rate", "1e9", "--call-rate", "1e9") as unlimited,
        bench_server() as limited,
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        run.wait(measure(unlimited, limited))


_runner = asyncio.Runner(loop_factory=uvloop.new_event_loop)


def _in_one_loop(work: Callable[..., Coroutine[None, None, float]], *arguments: float) -> float:
    return _runner.run(work(*arguments))


class Readers(NamedTuple):
    """Callers who ask for all events of one long game. Only an answer that is in time counts."""

    address: str
    callers: list[tuple[tuple[str, str], ...]]  # each one's metadata
    game_id: str
    deadline: float

    @classmethod
    async def of(cls, server: LocalServer, events: int, callers: int, deadline: float) -> "Readers":
        async with load.open_channel(server.address) as channel:
            table = await EndlessChase.played_to(events, channel)
            metadata = [(await load.new_player(channel)).metadata for _ in range(callers)]
        return cls(server.address, metadata, table.game.id, deadline)

    async def capacity(self, seconds: float) -> float:
        """Answers a second, when each call waits for an earlier one."""
        answered: Counter[bool] = Counter()

        async def keep_reading() -> None:
            while time.monotonic() < began + seconds:
                await read()

        async with load.open_channel(self.address) as channel:
            read, began = self._reader(channel, answered), time.monotonic()
            await asyncio.gather(*[keep_reading() for _ in range(IN_FLIGHT_AT_CAPACITY)])
            return answered[True] / (time.monotonic() - began)

    async def offer(self, rate: float, seconds: float) -> float:
        """Answers a second, when each call is sent at its time, whatever became of the others."""
        answered: Counter[bool] = Counter()
        async with load.open_channel(self.address) as channel, asyncio.TaskGroup() as calls:
            read = self._reader(channel, answered)
            for period in LEAD_IN_SECONDS, seconds:
                answered.clear()
                began, sent = time.monotonic(), 0
                while (elapsed := time.monotonic() - began) < period:
                    while sent < rate * elapsed:
                        calls.create_task(read())
                        sent += 1
                    await asyncio.sleep(1 / rate)
            return answered[True] / elapsed

    def _reader(
        self, channel: grpc.aio.Channel, answered: Counter[bool]
    ) -> Callable[[], Coroutine[None, None, None]]:
        request = ListEventsRequest(game_id=self.game_id).SerializeToString()
        call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes]  # the answers are not parsed
        call, callers = (
            channel.unary_unary("/rapsheet.v1.GameService/ListEvents"),
            cycle(self.callers),
        )

        async def read() -> None:
            try:
                await call(request, metadata=next(callers), timeout=self.deadline)
                answered[True] += 1
            except grpc.aio.AioRpcError:
                answered[False] += 1

        return read
