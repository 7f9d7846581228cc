"""What the archive saves and costs: python -m benchmarks.archive memory|read|cpu"""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.side_by_side import on_one_core
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.servers import bench_server, read_usage
from rapsheet.client.local import LocalServer
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.lobby.create import Terms, create
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.core.telemetry import configure_logging
from rapsheet.service.log.event_store import IdempotencyKey
from rapsheet.service.readmodels.runner import PassResult
from rapsheet.service.redis.embedded.data_dir import redis_for_server
from rapsheet.service.settings import Settings
from rapsheet.support.plugins import installed_games
from rapsheet.v1.table_pb2 import Join, Resign

CATALOG = installed_games()
KINDS = ("duel", 2, "random"), ("chase", 4, "greedy")  # the game, its seats, and who plays
START_MILLIS = 1_700_000_000_000
MOVES_BEFORE_RESIGNING = 2
GAMES_AT_ONCE = 100
TABLES = 25
SETTLE_SECONDS = 6  # for the archiver's last games and feed entries

app = typer.Typer(add_completion=False, no_args_is_help=True)


class Site:
    """A Redis and a folder, into which games are played by the server's own code, without gRPC."""

    def __init__(self, backend: Backend, players: int) -> None:
        self.backend = backend
        self.event_bytes = 0  # the values of the fields `type`, `hash` and `event`
        self._random = Random(1)
        self._players = [self._new_id() for _ in range(players)]
        self._runner = backend.projections
        self._archiver = backend.new_archiver(Ed25519PrivateKey.generate())

    async def play(
        self, count: int, kinds: Sequence[tuple[str, int, str]], whole: bool
    ) -> list[str]:
        games = [self._play(*kinds[number % len(kinds)], whole) for number in range(count)]
        ids = await asyncio.gather(*games)
        for step in (self._runner.build, self._runner.follow):
            while await step() is not PassResult.DONE:
                pass
        return ids

    async def count_bytes(self, game_id: str) -> None:
        entries = await self.backend.database.call(
            "XRANGE", self.backend.database.keys.game(game_id), "-", "+"
        )
        self.event_bytes += sum(len(value) for _, fields in entries for value in fields[1::2])

    async def archive(self) -> int:
        await self._archiver.catch_up(self.backend.clock.now())
        return self._archiver.games.moved

    async def used_memory(self) -> int:
        (node,) = await self.backend.database.info("memory")
        return int(node["used_memory"])

    async def _play(self, name: str, seats: int, bot: str, whole: bool) -> str:
        random, game_type = self._random, CATALOG.newest(name)
        players = random.sample(self._players, seats) if self._players else []
        while len(players) < seats:
            players.append(self._new_id())
            await self.backend.profiles.create_guest(players[-1], "A guest's name", 2_000_000_000)
        terms, seed = Terms(seat_count=seats), random.randbytes(32)
        commit = create(game_type, self._new_id(), players[0], terms, seed, START_MILLIS)
        await self.backend.quota.reserve(players[0], commit.after.id, 1000)
        table, moves = await self._store(commit), 0
        for player in players:
            join = Join(client_seed=random.randbytes(32))
            table = await self._store(decide(table, player, join, table.time + 5000))
        while occupant := table.on_turn:
            moves += 1
            if whole or moves <= MOVES_BEFORE_RESIGNING:
                move = table.rules.bots[bot](table.position(), random)
            else:
                move = Resign()
            now = table.time + random.randrange(500, 20_000)
            table = await self._store(decide(table, occupant.player_id, move, now))
        return table.id

    async def _store(self, commit: Commit) -> TableState:
        key = IdempotencyKey(self._random.randbytes(16), self._random.randbytes(8))
        await self.backend.events.append(commit, key)
        return commit.after

    def _new_id(self) -> str:
        return self._random.randbytes(10).hex()


@asynccontextmanager
async def new_site(players: int) -> AsyncIterator[Site]:
    with TemporaryDirectory() as folder:
        data_dir, archive = Path(folder, "data"), f"{folder}/archive"
        settings = Settings(data_dir=data_dir, archive=archive, archive_after=0, redis_timeout=60)
        with redis_for_server(settings) as url:
            async with open_backend(url, settings) as backend:
                yield Site(backend, players)


@app.command()
def memory(
    games: Annotated[int, typer.Option(min=100, max=100_000)] = 10_000,
    whole: Annotated[int, typer.Option(min=100, help="How many are played to the end.")] = 400,
    players: Annotated[int, typer.Option(min=0, help="0 makes new guests for each game.")] = 1000,
) -> None:
    """Redis memory for an archived game, and the archive's size. Half are Duels, half Chases.

    To save time, the rest end by resignation. What stays in Redis hardly depends on a game's
    length, and the archive's size is taken from the whole games alone.
    """

    async def measure() -> None:
        async with new_site(players) as site:
            before = await site.used_memory()
            for done in range(0, games, GAMES_AT_ONCE):
                ids = await site.play(GAMES_AT_ONCE, KINDS, done < whole)
                if done < whole:
                    await asyncio.gather(*map(site.count_bytes, ids))
                moved = await site.archive()
                if done < whole:
                    files = Path(site.backend.archive.location).rglob("*.gz")
                    ratio = sum(file.stat().st_size for file in files) / site.event_bytes
                if moved % 1000 == 0:
                    used = await site.used_memory() - before
                    print(f"{moved:,} games, {used:,} bytes", file=sys.stderr)
            used = await site.used_memory() - before
        print(f"{used / moved:,.0f} bytes of Redis for each of {moved:,} archived games")
        print(f"{ratio:.3f} archive bytes, feeds included, for a byte of stored events")

    uvloop.run(measure())


@app.command()
def read(games: Annotated[int, typer.Option(min=10, max=1000)] = 200) -> None:
    """The first read of an archived Duel, over that of one in Redis. The page cache is warm."""

    async def measure() -> None:
        async with new_site(1000) as site:
            archived = await site.play(games, KINDS[:1], whole=True)
            await site.archive()
            in_redis = await site.play(games, KINDS[:1], whole=True)
            seconds: list[float] = []
            for game_id in [each for pair in zip(archived, in_redis, strict=True) for each in pair]:
                began = time.perf_counter()
                await site.backend.games.load(game_id)
                seconds.append(time.perf_counter() - began)
        folder, redis = median(seconds[0::2]) * 1000, median(seconds[1::2]) * 1000
        print(f"{folder / redis:.2f}: {folder:.2f} ms from a folder, {redis:.2f} ms from Redis")

    uvloop.run(measure())


@app.command()
def cpu(runs: Annotated[int, typer.Option(min=1, max=25)] = 3) -> None:
    """CPU a move, Redis included, with --archive-after 0 over that without an archive.

    The two servers run side by side.
    """

    async def play_duels(address: str, count: int, seed: int, acknowledged: list[float]) -> None:
        async with load.open_channel(address) as channel:
            random, players = Random(seed), [await load.new_player(channel) for _ in range(2)]
            for _ in range(count):
                game_id = await load.start_game(players, "duel")
                await asyncio.gather(
                    *[load.play_on_stream(p, game_id, random, acknowledged.append) for p in players]
                )

    async def micros_a_move(server: LocalServer, games_a_table: int) -> float:
        before, moves = read_usage(server).cpu_seconds, list[float]()
        tables = [play_duels(server.address, games_a_table, n, moves) for n in range(TABLES)]
        await asyncio.gather(*tables)
        await asyncio.sleep(SETTLE_SECONDS)
        return (read_usage(server).cpu_seconds - before) / len(moves) * 10**6

    async def measure(archiving: LocalServer, plain: LocalServer, folder: Path) -> None:
        await asyncio.gather(micros_a_move(archiving, 1), micros_a_move(plain, 1))  # a warm-up
        ratios = []
        for _ in range(runs):
            cost, baseline = await asyncio.gather(
                micros_a_move(archiving, 4), micros_a_move(plain, 4)
            )
            ratios.append(cost / baseline)
            print(f"{cost:,.0f} µs a move with the archiver, {baseline:,.0f} µs without")
        played, moved = TABLES * (1 + 4 * runs), len(list(folder.glob("games/*/*")))
        print(f"{median(ratios):.3f}, the median; {moved} of {played} games were archived")

    with TemporaryDirectory() as folder, ExitStack() as stack:
        with on_one_core():
            options = "--archive", folder, "--archive-after", "0"
            archiving = stack.enter_context(bench_server(1, *options))
            plain = stack.enter_context(bench_server())
        uvloop.run(measure(archiving, plain, Path(folder)))


if __name__ == "__main__":
    configure_logging("warning")
    app()
