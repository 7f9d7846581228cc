"""What grows with use: the cost of calls in a long game, and the bytes that finished games take."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import grpc
import redis

from benchmarks.run import Run
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.servers import bench_server, read_usage, redis_url
from rapsheet.client.local import LocalServer
from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import Game

SHORT = 200  # events
ATTEMPTS = 10
SETTLE_SECONDS = 5  # for the projections, the ledger and the archiver


class EndlessChase:
    """A Chase for six, whose players drive as far from Ede as they can."""

    def __init__(self, players: list[load.Player], game: Game, city: chase.Content) -> None:
        self.game = game
        self._players = players
        self._places = {space.id: (space.x, space.y) for space in city.spaces}
        self._random = Random(0)

    @classmethod
    async def played_to(cls, events: int, channel: grpc.aio.Channel) -> "EndlessChase":
        players = [await load.new_player(channel) for _ in range(6)]
        ask = partial(load.send, players[0])
        described = await ask("DescribeGameType", pb.DescribeGameTypeRequest(game_type="chase"))
        city = chase.Content.FromString(described.content.value)
        for _ in range(ATTEMPTS):
            options = pack(chase.Options(max_rounds=1000))
            game_id = await load.start_game(players, "chase", options=options)
            table = cls(
                players, (await ask("GetGame", pb.GetGameRequest(game_id=game_id))).game, city
            )
            while table.game.waiting_for and table.game.version < events:
                await table.move()
            if table.game.waiting_for:
                return table
        raise load.BenchFailed(f"Ede was caught too soon in {ATTEMPTS} Chases.")

    async def move(self) -> None:
        player = self._players[self.game.waiting_for[0]]
        game = (await load.send(player, "GetGame", pb.GetGameRequest(game_id=self.game.id))).game
        request = load.random_move(game, self._random)
        drives = [each.move for each in game.legal_moves if each.move.Is(chase.Drive.DESCRIPTOR)]
        if drives and (ede := self._places.get(chase.View.FromString(game.view.value).scene)):
            request.move.CopyFrom(max(drives, key=partial(self._distance, ede)))
        self.game = (await load.send(player, "SubmitMove", request)).game
        self._last = player, "SubmitMove", request

    async def repeat_move(self) -> None:
        await load.send(*self._last)

    async def read_past(self) -> None:
        version = self.game.version - self._random.randrange(SHORT)
        request = pb.GetGameRequest(game_id=self.game.id, at_version=version)
        await load.send(self._players[0], "GetGame", request)

    async def resume(self) -> None:
        player = self._players[0]
        request = pb.WatchGameRequest(game_id=self.game.id, after_version=self.game.version - 3)
        watch = player.games.WatchGame(request, metadata=player.metadata)
        while (await watch.read()).game.version < self.game.version:
            pass
        watch.cancel()

    def _distance(self, place: tuple[float, float], drive: Any) -> float:
        return math.dist(place, self._places[chase.Drive.FromString(drive.value).destination])


Call = Callable[[EndlessChase], Awaitable[None]]
CALLS: dict[str, Call] = {
    "`GetGame` at an earlier version": EndlessChase.read_past,
    "`WatchGame`, 3 events behind": EndlessChase.resume,
    "A repeated `SubmitMove`": EndlessChase.repeat_move,
    "`GetGame` and a move": EndlessChase.move,
}


def length(run: Run) -> None:
    """CPU for one call at a time, in a short game and in a long one."""
    events, count = run.size((10_000, 200), (300, 30))

    async def cpu_micros(server: LocalServer, call: Call, table: EndlessChase) -> float:
        before, made = read_usage(server).cpu_seconds, 0
        while made < count and table.game.waiting_for:  # Ede may be caught after all
            await call(table)
            made += 1
        return (read_usage(server).cpu_seconds - before) / made * 1e6

    async def measure(server: LocalServer) -> None:
        async with load.open_channel(server.address) as channel:
            long = None
            for _ in range(run.rounds):
                if not (long and long.game.waiting_for):
                    long = await EndlessChase.played_to(events, channel)
                tables = await EndlessChase.played_to(SHORT, channel), long
                for name, call in CALLS.items():
                    few, many = [await cpu_micros(server, call, each) for each in tables]
                    figures = {f"µs at {SHORT} events": few, f"µs at {events:,}": many}
                    run.record(name, figures | {"Ratio": many / few})

    with bench_server(1, "--read-rate", "1e9", "--call-rate", "1e9") as server:
        run.wait(measure(server))


def storage(run: Run) -> None:
    """Bytes for each finished game between two new guests, without an archive and with one."""

    tables = run.size(20, 1)

    async def play(address: str, game_type: str, games: int, random: Random) -> None:
        async with load.open_channel(address) as channel:
            for _ in range(games):
                players = [await load.new_player(channel) for _ in range(2)]
                game_id = await load.start_game(players, game_type)
                await asyncio.gather(
                    *[load.play_on_stream(p, game_id, random, float) for p in players]
                )

    async def fill(server: LocalServer, game_type: str, games: int) -> None:
        await asyncio.gather(
            *[play(server.address, game_type, games, Random(n)) for n in range(tables)]
        )
        await asyncio.sleep(SETTLE_SECONDS)

    for game_type, games, archived in ("duel", 5, False), ("chase", 2, False), ("duel", 10, True):
        with TemporaryDirectory() as folder:
            options = ("--archive", folder, "--archive-after", "0") if archived else ()
            with bench_server(1, *options) as server:
                before = _redis_bytes(server)
                run.wait(fill(server, game_type, games))
                sizes = {"KB in Redis": _redis_bytes(server) - before}
            if archived:
                sizes["KB in the archive"] = sum(
                    f.stat().st_size for f in Path(folder).rglob("*.gz")
                )
        row = game_type.title() + ", archived" * archived
        run.record(row, {name: size / games / tables / 1000 for name, size in sizes.items()})


def _redis_bytes(server: LocalServer) -> int:
    client: Any = redis.Redis.from_url(redis_url(server))
    with client:
        return sum(client.memory_usage(key, samples=0) or 0 for key in set(client.scan_iter()))
