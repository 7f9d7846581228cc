"""Keeps games going on running servers, each with one move in flight, and measures them."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import quantiles
from typing import Any, NamedTuple

import grpc
from psutil import Process

from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.browser import BrowserStub
from rapsheet.client.cli.bench.servers import Usage, read_usage
from rapsheet.client.local import LocalServer

Figures = dict[str, float]

CHANNELS_A_SERVER = 64
SEATS = 2
SET_UP_AT_ONCE = 32


class Workload(NamedTuple):
    game_type: str = "duel"
    unary: bool = False
    browser: bool = False
    spectators: int = 0
    pace: float = 0  # the mean pause before a move, in seconds
    terms: Mapping[str, Any] = {}  # further fields of each CreateGameRequest
    include_presence: bool = False


def figures_of(latencies: Sequence[float], seconds: float, before: Usage, after: Usage) -> Figures:
    if (moves := len(latencies)) < 2:
        raise load.BenchFailed("No moves were made; give more --seconds.")
    percentiles = quantiles(latencies, n=100, method="inclusive")
    cpu_seconds = after.cpu_seconds - before.cpu_seconds
    redis_seconds = after.redis_cpu_seconds - before.redis_cpu_seconds
    return {
        "moves_per_s": round(moves / seconds),
        "server_cpu_us_per_move": round(cpu_seconds / moves * 1e6),
        "p50_ms": round(percentiles[49] * 1000, 2),
        "p99_ms": round(percentiles[98] * 1000, 2),
        "redis_cpu_us_per_move": round(redis_seconds / moves * 1e6),
        "server_memory_mb": round(after.memory_bytes / 1e6),
        "moves": moves,
        "cores_used": round(cpu_seconds / seconds, 2),
    }


@asynccontextmanager
async def generate_load(
    servers: Sequence[LocalServer], workload: Workload
) -> AsyncIterator["LoadGenerator"]:
    """A generator without games. A player's failure ends the block, in an exception group."""
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        generator = LoadGenerator(servers, workload, group, stack)
        yield generator
        generator.stop()


class LoadGenerator:
    """Runs all simulated players and spectators, and spreads each game's over the servers."""

    def __init__(
        self,
        servers: Sequence[LocalServer],
        workload: Workload,
        group: asyncio.TaskGroup,
        stack: AsyncExitStack,
    ) -> None:
        self.latencies: list[float] = []
        self.playing = asyncio.Event()  # while it is clear, nobody moves
        self.playing.set()
        self._servers = servers
        self._workload = workload
        self._group = group
        self._stack = stack
        self._tasks: list[asyncio.Task[None]] = []
        self._games: list[asyncio.Task[None]] = []
        self._setup_limit = asyncio.Semaphore(SET_UP_AT_ONCE)
        self._channels = {server: cycle(self._open_channels(server)) for server in servers}

    @property
    def games(self) -> int:
        return len(self._games)

    async def set_games(self, count: int) -> None:
        """Starts or abandons games until `count` are going. A new one follows each that ends."""
        while self.games > count:
            self._games.pop().cancel()
        await asyncio.gather(*[self._add_game(Random(n)) for n in range(self.games, count)])

    async def add_idle_games(self, count: int, spread: float = 0) -> None:
        """Starts games whose players only watch, and connects them over `spread` seconds."""
        games = await asyncio.gather(*[self._new_game(SEATS) for _ in range(count)])
        await asyncio.gather(
            *[self._watch(*game, spread * n / count) for n, game in enumerate(games)]
        )

    async def measure(
        self, warmup: float, seconds: float, others: Sequence[Process] = ()
    ) -> Figures:
        """The CPU of `others` counts too: a Redis that the servers have not started themselves."""
        gc.freeze()  # keeps this process's garbage collections out of the latencies
        await asyncio.sleep(warmup)
        self.latencies.clear()
        before, began = read_usage(*self._servers, *others), time.perf_counter()
        await asyncio.sleep(seconds)
        after, seconds = read_usage(*self._servers, *others), time.perf_counter() - began
        return figures_of(self.latencies, seconds, before, after) | {"games": self.games}

    def stop(self) -> None:
        for task in self._tasks + self._games:
            task.cancel()

    def _open_channels(self, server: LocalServer) -> list[grpc.aio.Channel]:
        channels = [load.open_channel(server.address) for _ in range(CHANNELS_A_SERVER)]
        for channel in channels:
            self._stack.push_async_callback(channel.close, None)
        return channels

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(self._group.create_task(work))

    async def _new_player(self, server: LocalServer) -> load.Player:
        player = await load.new_player(next(self._channels[server]))
        player = player._replace(include_presence=self._workload.include_presence)
        if not self._workload.browser:
            return player
        stub = self._stack.enter_context(closing(BrowserStub(server.http_url)))
        return player._replace(games=stub)

    async def _new_game(self, people: int) -> tuple[str, list[load.Player]]:
        """A running game's id, and its players followed by its spectators."""
        async with self._setup_limit:
            table = [await self._new_player(each) for each in islice(cycle(self._servers), people)]
            return await self._start_game(table[:SEATS]), table

    async def _start_game(self, players: list[load.Player]) -> str:
        return await load.start_game(players, self._workload.game_type, **self._workload.terms)

    async def _watch(self, game_id: str, players: list[load.Player], delay: float) -> None:
        await asyncio.sleep(delay)
        async with self._setup_limit:
            for player in players:
                connected = asyncio.Event()
                self._spawn(load.with_retries(partial(load.spectate, player, game_id, connected)))
                await connected.wait()

    async def _add_game(self, random: Random) -> None:
        game_id, table = await self._new_game(SEATS + self._workload.spectators)
        self._games.append(self._group.create_task(self._keep_playing(game_id, table, random)))

    async def _think(self, random: Random) -> None:
        if pace := self._workload.pace:
            await asyncio.sleep(random.uniform(0, 2 * pace))
        await self.playing.wait()

    async def _keep_playing(self, game_id: str, table: list[load.Player], random: Random) -> None:
        workload, players, record = self._workload, table[:SEATS], self.latencies.append
        play = load.play_by_calls if workload.unary or workload.browser else load.play_on_stream
        think = partial(self._think, random)
        while True:
            parts = [partial(play, each, game_id, random, record, think) for each in players]
            parts += [partial(load.spectate, each, game_id) for each in table[SEATS:]]
            await asyncio.gather(*map(load.with_retries, parts))
            async with self._setup_limit:
                game_id = await self._start_game(players)
