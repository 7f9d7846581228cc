"""What presence costs a move and an idle stream, and how soon a dead replica's players are away."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from statistics import fmean

from benchmarks.moves import CPU
from benchmarks.run import Run
from benchmarks.tools import HERE, Site
from rapsheet.client import Client
from rapsheet.client.cli.bench.generator import SEATS, LoadGenerator, Workload, generate_load
from rapsheet.client.cli.bench.servers import bench_replicas, read_usage
from rapsheet.service.games.presence import DEAD_SECONDS
from rapsheet.service.settings import Settings


def cost(run: Run) -> None:
    """Streams that ask for presence, against ones that do not, on the `--baseline` if there is one.

    The difference is smaller than a machine's drift, so both servers run at once. Their players
    move in short turns, and their idle streams are measured over the same seconds.
    """

    async def measure() -> None:
        async with _pair(run) as (_, generators):
            _record(run, "CPU a move, µs", await _moves(run, generators))
        async with _pair(run) as (servers, generators):
            games, seconds = run.size((1000, 2 * Settings().heartbeat), (10, 1))
            await asyncio.gather(*[each.add_idle_games(games) for each in generators])
            await asyncio.sleep(run.size(3, 0))  # the read models catch up
            before = list(map(read_usage, servers))
            await asyncio.sleep(seconds)
            after = list(map(read_usage, servers))
        spent = [b.cpu_seconds - a.cpu_seconds for a, b in zip(before, after, strict=True)]
        scale = 1e6 / (SEATS * games * seconds)
        _record(run, "CPU an idle stream, µs a second", [scale * each for each in spent])
        _record(run, "Memory with those streams, MB", [each.memory_bytes / 1e6 for each in after])

    for _ in range(run.rounds):
        run.wait(measure())


@asynccontextmanager
async def _pair(run: Run) -> AsyncIterator[tuple[list[Site], list[LoadGenerator]]]:
    """New servers and their players: first with presence, then without."""
    async with AsyncExitStack() as stack:
        pythons = HERE, run.baseline or HERE
        servers = [stack.enter_context(Site(each, "--guest-rate", "1000000")) for each in pythons]
        loads = [generate_load([s], Workload(include_presence=s is servers[0])) for s in servers]
        yield servers, [await stack.enter_async_context(each) for each in loads]


async def _moves(run: Run, generators: Sequence[LoadGenerator]) -> list[float]:
    games, turns = run.size((32, 16), (4, 1))
    for generator in generators:
        await generator.set_games(games)
        await asyncio.sleep(run.size(3, 0))
        generator.playing.clear()
    costs: dict[LoadGenerator, list[float]] = {each: [] for each in generators}
    for _ in range(turns):
        for generator in generators:
            generator.playing.set()
            costs[generator].append((await generator.measure(0.2, 0.8))[CPU])
            generator.playing.clear()
    return [fmean(each) for each in costs.values()]


def _record(run: Run, row: str, values: Sequence[float]) -> None:
    asked, plain = values
    run.record(row, {"With presence": asked, "Without": plain, "Ratio": asked / plain})


def dead_replica(run: Run) -> None:
    """Kills one player's replica, and times the news on the rival's stream."""
    for _ in range(run.rounds):
        with bench_replicas(2) as servers, ExitStack() as stack:
            red, blue = clients = [stack.enter_context(Client(each.address)) for each in servers]
            for client in clients:
                client.create_player("Guest")
            game_id = red.create_game("duel", seat_count=SEATS).id
            for client in clients:
                client.join_game(game_id)
            stack.enter_context(blue.play(game_id))
            updates = stack.enter_context(red.play(game_id, include_presence=True)).updates()
            next(each for each in updates if not each.game.away_seats)
            time.sleep(run.size(DEAD_SECONDS, 0))  # a replica judges no other until it is so old
            servers[1].kill()
            killed = time.monotonic()
            next(each for each in updates if each.game.away_seats)
            run.record("After `SIGKILL`", {"Away, s": time.monotonic() - killed})
