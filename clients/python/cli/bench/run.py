"""One run: a closed loop of games, each with one move in flight, measured after a warm-up."""

import asyncio
import gc
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from itertools import cycle
from random import Random
from statistics import quantiles
from typing import NamedTuple

import grpc
import uvloop

from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.usage import read_usage
from rapsheet.client.local import LocalServer

MAX_CONNECTIONS = 64
SEATS = 2
SET_UP_AT_ONCE = 32


class BenchOptions(NamedTuple):
    game_type: str = "duel"
    games: int = 32
    unary: bool = False
    spectators: int = 0
    idle_games: int = 0
    workers: int = 1
    warmup: float = 4
    seconds: float = 10


def bench_server(workers: int = 1) -> LocalServer:
    """A server with default settings, except that one address may create all the guests."""
    return LocalServer("--workers", str(workers), "--guest-rate", "1000000")


def run_bench(options: BenchOptions) -> dict[str, float]:
    with bench_server(options.workers) as server:
        try:
            return uvloop.run(_run(options, server))
        except* (grpc.RpcError, load.BenchFailed) as failures:
            failure: BaseException = failures
            while isinstance(failure, BaseExceptionGroup):
                failure = failure.exceptions[0]
    raise load.BenchFailed(failure.details() if isinstance(failure, grpc.RpcError) else failure)


async def _run(options: BenchOptions, server: LocalServer) -> dict[str, float]:
    assert server.process
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        opened = [load.open_channel(server.address) for _ in range(MAX_CONNECTIONS)]
        for channel in opened:
            stack.push_async_callback(channel.close, None)
        generator = LoadGenerator(options, opened, group)
        await generator.start()
        gc.freeze()  # or the players' own collections would show in the latencies
        await asyncio.sleep(options.warmup)
        generator.latencies.clear()
        before, began = read_usage(server.process.pid), time.perf_counter()
        await asyncio.sleep(options.seconds)
        after, seconds = read_usage(server.process.pid), time.perf_counter() - began
        latencies = list(generator.latencies)
        generator.stop()
    if (moves := len(latencies)) < 2:
        raise load.BenchFailed("No moves were made; give more --seconds.")
    percentiles = quantiles(latencies, n=100, method="inclusive")
    redis_seconds = after.redis_cpu_seconds - before.redis_cpu_seconds
    return {
        "moves_per_s": round(moves / seconds),
        "server_cpu_us_per_move": round((after.cpu_seconds - before.cpu_seconds) / moves * 1e6),
        "p50_ms": round(percentiles[49] * 1000, 2),
        "p99_ms": round(percentiles[98] * 1000, 2),
        "redis_cpu_us_per_move": round(redis_seconds / moves * 1e6),
        "server_memory_mb": round(after.memory_bytes / 1e6),
        "moves": moves,
    }


class LoadGenerator:
    """Runs all simulated players and spectators, spread over the connections."""

    def __init__(
        self, options: BenchOptions, channels: list[grpc.aio.Channel], group: asyncio.TaskGroup
    ):
        self.latencies: list[float] = []
        self._options = options
        self._channels = cycle(channels)
        self._group = group
        self._tasks: list[asyncio.Task[None]] = []
        self._setup_limit = asyncio.Semaphore(SET_UP_AT_ONCE)

    async def start(self) -> None:
        await asyncio.gather(*[self._start_idle_game() for _ in range(self._options.idle_games)])
        size = SEATS + self._options.spectators
        tables = await asyncio.gather(*[self._players(size) for _ in range(self._options.games)])
        for number, table in enumerate(tables):
            self._spawn(self._keep_playing(table[:SEATS], table[SEATS:], Random(number)))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(self._group.create_task(work))

    async def _players(self, count: int) -> list[load.Player]:
        channels = [next(self._channels) for _ in range(count)]
        async with self._setup_limit:
            return [await load.new_player(channel) for channel in channels]

    async def _start_idle_game(self) -> None:
        players = await self._players(SEATS)
        async with self._setup_limit:
            game_id = await load.start_game(players, self._options.game_type)
            for player in players:
                connected = asyncio.Event()
                self._spawn(load.spectate(player, game_id, connected))
                await connected.wait()

    async def _keep_playing(
        self, players: list[load.Player], spectators: list[load.Player], random: Random
    ) -> None:
        play = load.play_by_calls if self._options.unary else load.play_on_stream
        while True:
            async with self._setup_limit:
                game_id = await load.start_game(players, self._options.game_type)
            await asyncio.gather(
                *[play(player, game_id, random, self.latencies.append) for player in players],
                *[load.spectate(spectator, game_id) for spectator in spectators],
            )
