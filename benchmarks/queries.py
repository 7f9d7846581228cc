"""What the projections cost a move, and what a query costs at 10,000 and at 100,000 games.

Usage, from the checkout: python -m benchmarks.queries
"""

import asyncio
import gc
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

import uvloop
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.client.cli.bench.servers import read_usage
from rapsheet.client.local import LocalServer
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.simulate import simulate
from rapsheet.projections.model import Update
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.core.telemetry import configure_logging
from rapsheet.service.log.event_store import NO_IDEMPOTENCY_KEY
from rapsheet.service.readmodels.runner import PassResult, Runner
from rapsheet.service.settings import Settings
from rapsheet.support.plugins import installed_games
from rapsheet.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_OPEN,
    GAME_STATUS_RUNNING,
    GAME_STATUS_UNSPECIFIED,
    GameSummary,
    Seat,
)
from tests.support.api import Api
from tests.support.redis import RedisServer

SIZES = 10_000, 100_000
CALLS = 500
PLAYERS = 500
DUELS, DUELS_AT_ONCE = 200, 50
MOVES_A_PASS = 400  # 2,000 moves a second, and a pass every 0.2 s


def redis_cpu(redis: RedisServer) -> float:
    used = redis.client.info("cpu")
    return float(used["used_cpu_sys"] + used["used_cpu_user"])


async def settle(runner: Runner) -> None:
    for step in (runner.build, runner.follow):
        while await step() is not PassResult.DONE:
            pass


async def measure_runner(backend: Backend, runner: Runner, redis: RedisServer) -> None:
    """Whole games of Duel go into the store, and only the runner's passes are timed."""
    duel, random = installed_games().newest("duel"), Random(1)
    games = [simulate(duel, Terms(), [random_bot] * 2, random) for _ in range(DUELS)]
    groups = [games[at : at + DUELS_AT_ONCE] for at in range(0, DUELS, DUELS_AT_ONCE)]
    commits = [c for group in groups for c in chain.from_iterable(zip_longest(*group)) if c]
    gc.freeze()  # or the collector's walks through these commits would be timed too
    in_python = in_redis = 0.0
    for at in range(0, len(commits), MOVES_A_PASS):
        batch = commits[at : at + MOVES_A_PASS]
        await asyncio.gather(
            *[backend.events.append(commit, NO_IDEMPOTENCY_KEY) for commit in batch]
        )
        python_before, redis_before = time.process_time(), redis_cpu(redis)
        while await runner.follow() is not PassResult.DONE:
            pass
        in_python += time.process_time() - python_before
        in_redis += redis_cpu(redis) - redis_before
    micros = 1e6 / (len(commits) - 3 * DUELS)
    print(f"CPU a move: {in_python * micros:.1f} µs in Python, {in_redis * micros:.1f} µs in Redis")


def made_up_game(number: int, players: list[str], random: Random) -> Update:
    """Nine in ten are finished, and one in ten is private."""
    statuses = GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_OPEN
    [status], pair = random.choices(statuses, [90, 7, 3]), random.sample(players, 2)
    game = GameSummary(
        id=random.randbytes(10).hex(),
        status=status,
        game_type=random.choice(["chase", "duel"]),
        host=pair[0],
        seat_count=2,
        seats=[Seat(seat=seat, player_id=player) for seat, player in enumerate(pair)],
        waiting_for=[0] if status == GAME_STATUS_RUNNING else [],
        private=random.random() < 0.1,
        create_time=Timestamp(seconds=1_900_000_000 + number),
    )
    if status == GAME_STATUS_FINISHED:
        game.result.winners.append(random.randrange(2))
        game.result.reason, game.result.description = "points", "Seat 0 wins by 61 points to 48."
    return Update(game, GAME_STATUS_UNSPECIFIED, "", frozenset())


async def add_games(runner: Runner, count: int, players: list[str]) -> None:
    """Summaries go through the real folds and commits; playing so many games would take hours."""
    random = Random(2)
    for at in range(0, count, 500):
        updates = [made_up_game(number, players, random) for number in range(at, at + 500)]
        for model in runner.live.values():
            checkpoint = await model.checkpoint()
            assert checkpoint
            changes = chain.from_iterable(map(model.projection.fold, updates))
            assert await model.commit(checkpoint, checkpoint, changes)


def queries(player: Api, other: str) -> dict[str, Callable[[], object]]:
    token = ""
    for _ in range(8):
        token = player.ListGames(page_size=1000, page_token=token).next_page_token
    return {
        "ListGames": player.ListGames,
        "ListGames, 8,000 games down": lambda: player.ListGames(page_token=token),
        "ListGames, open Duels": lambda: player.ListGames(
            game_type="duel", status=GAME_STATUS_OPEN
        ),
        "ListGames, a player's last 10": lambda: player.ListGames(player_id=other, page_size=10),
        "ListGames, my turn, 1 game": lambda: player.ListGames(my_turn=True, page_size=1),
        "GetPlayerStats": player.GetPlayerStats,
        "GetLeaderboard": lambda: player.GetLeaderboard(game_type="duel"),
        "GetStatistics": lambda: player.GetStatistics(game_type="duel"),
        "GetCampaignProgress": lambda: player.GetCampaignProgress(game_type="duel"),
    }


class QuerySite(NamedTuple):
    """A server with a Redis of its own, and the queries to put to it."""

    server: LocalServer
    redis: RedisServer
    queries: dict[str, Callable[[], object]]

    def cpu_millis(self) -> tuple[float, float]:
        return read_usage(self.server).cpu_seconds * 1e3, redis_cpu(self.redis) * 1e3


async def open_site(size: int, stack: ExitStack) -> QuerySite:
    redis = stack.enter_context(RedisServer("--appendonly", "no"))
    async with open_backend(redis.url, Settings(redis_timeout=60)) as backend:
        runner = backend.projections
        await settle(runner)
        await measure_runner(backend, runner, redis)
        options = (
            "--redis",
            redis.url,
            "--durability",
            "unchecked",
            "--redis-timeout",
            "60",
            "--no-projections",
        )
        server = stack.enter_context(LocalServer(*options))
        api = stack.enter_context(Api(server.address))
        guests = [api.guest(f"player-{number}") for number in range(PLAYERS)]
        before = redis.client.info("memory")["used_memory"]
        await add_games(runner, size, [guest.player_id for guest in guests])
        grown = redis.client.info("memory")["used_memory"] - before
    print(f"Memory a game, at {size:,} games: {grown // size} bytes")
    return QuerySite(server, redis, queries(guests[0], guests[1].player_id))


def compare(sites: list[QuerySite], name: str) -> Iterator[str]:
    """The sites take turns call by call, so that whatever else the machine does hits them alike."""
    starts = [site.cpu_millis() for site in sites]
    for _ in range(CALLS):
        for site in sites:
            site.queries[name]()
    for site, (server_before, redis_before) in zip(sites, starts, strict=True):
        server, redis = site.cpu_millis()
        yield f"{(server - server_before) / CALLS:.2f} + {(redis - redis_before) / CALLS:.2f}"


def main() -> None:
    configure_logging("warning")
    with ExitStack() as stack:
        sites = [uvloop.run(open_site(size, stack)) for size in SIZES]
        print("| ms of CPU, server + Redis |", " | ".join(f"{n:,} games" for n in SIZES), "|")
        for name in sites[0].queries:
            print(f"| {name} |", " | ".join(compare(sites, name)), "|")


if __name__ == "__main__":
    main()
