"""Rows `flood` and `overload`: a server that is offered 5 times what it can answer."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean
from typing import Any

import uvloop

from benchmarks.ratios.readers import ANSWERED, LEAD_IN_SECONDS, Readers
from benchmarks.ratios.rows import Sample
from benchmarks.ratios.session import NO_RATE_LIMITS, Session
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.generator import Workload, generate_load
from rapsheet.client.cli.bench.servers import read_usage
from rapsheet.client.local import LocalServer
from rapsheet.v1 import game_service_pb2 as pb

FACTOR = 5
CALLERS = 32
ROUNDS = 8
GAMES, PACE = 32, 0.5
# The crowd has no use for a late answer. The flooder waits, so that its calls pile up.
CROWD_DEADLINE, FLOOD_DEADLINE = 1, 10
IDLE_SHARE = 0.2  # of a core
DRAIN_SECONDS = 60


async def measure(session: Session) -> AsyncIterator[Sample]:
    """`flood` meets the default limits. `overload` has none a caller, as if callers were many."""
    fixtures = await session.fixtures()
    game_id, seconds = fixtures.largest.game.id, session.seconds
    with (
        session.server(fixtures=fixtures, env=NO_RATE_LIMITS) as unlimited,
        session.server(fixtures=fixtures) as limited,
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        crowd = await _readers(unlimited, CALLERS, game_id, CROWD_DEADLINE)
        for _ in range(session.runs):
            await _drain(unlimited, limited)
            if "overload" in session.rows:
                yield await _overload(pool, unlimited, crowd, seconds)
            if "flood" in session.rows:
                capacity = await _in_process(pool, crowd.capacity, seconds)
                caller = await _readers(limited, 1, game_id, FLOOD_DEADLINE)
                await _drain(unlimited, limited)
                yield await _flood(pool, limited, caller, capacity, seconds)


async def _readers(server: LocalServer, count: int, game_id: str, deadline: float) -> Readers:
    """Another player loads the game, so that the readers begin with their whole allowance."""
    async with load.open_channel(server.address) as channel:
        other, *callers = [await load.new_player(channel) for _ in range(count + 1)]
        await load.send(other, "GetGame", pb.GetGameRequest(game_id=game_id))
    return Readers(server.address, [caller.metadata for caller in callers], game_id, deadline)


async def _offer(
    pool: Executor, server: LocalServer, readers: Readers, capacity: float, seconds: float
) -> dict[str, float]:
    before = read_usage(server).memory_bytes
    outcomes = await _in_process(pool, readers.offer, FACTOR * capacity, seconds)
    return {f"{outcome} a second": each for outcome, each in outcomes.items()} | {
        "Offered, over capacity": outcomes["Offered"] / capacity,
        "Server memory before (MB)": before / 1e6,
        "Server memory after (MB)": read_usage(server).memory_bytes / 1e6,
    }


async def _overload(pool: Executor, server: LocalServer, crowd: Readers, seconds: float) -> Sample:
    """The means of short windows taken in turn, so that a machine's drift strikes both alike."""
    capacities, rounds = [], []
    for _ in range(ROUNDS):
        capacities.append(await _in_process(pool, crowd.capacity, seconds / 4))
        rounds.append(await _offer(pool, server, crowd, capacities[-1], seconds / 4))
    labels = dict.fromkeys(label for each in rounds for label in each)
    details = {label: fmean(each.get(label, 0) for each in rounds) for label in labels}
    return Sample("overload", details[f"{ANSWERED} a second"], fmean(capacities), details)


async def _flood(
    pool: Executor, server: LocalServer, caller: Readers, capacity: float, seconds: float
) -> Sample:
    """The median turn. A move that is shed is sent again, and its wait counts in the turn."""
    async with generate_load([server], Workload(pace=PACE)) as players:
        await players.set_games(GAMES)
        calm = await players.measure(PACE, seconds)
        details, flooded = await asyncio.gather(
            _offer(pool, server, caller, capacity, seconds),
            players.measure(LEAD_IN_SECONDS, seconds),
        )
    details["A turn's p99 (ms)"] = flooded["p99_ms"]
    details["A calm turn's p99 (ms)"] = calm["p99_ms"]
    # A turn that never ends is in no percentile, but shows here.
    details["Turns a second"] = flooded["moves_per_s"]
    details["Calm turns a second"] = calm["moves_per_s"]
    return Sample("flood", flooded["p50_ms"], calm["p50_ms"], details)


async def _drain(*servers: LocalServer) -> None:
    """Waits until the servers have worked off what an earlier load left."""
    async with asyncio.timeout(DRAIN_SECONDS):
        while True:
            before = read_usage(*servers).cpu_seconds
            await asyncio.sleep(0.5)
            if read_usage(*servers).cpu_seconds - before < 0.5 * IDLE_SHARE:
                return


async def _in_process(pool: Executor, work: Callable[..., Awaitable[Any]], *args: float) -> Any:
    return await asyncio.wrap_future(pool.submit(_run, work, *args))


def _run(work: Callable[..., Any], *args: float) -> Any:
    return uvloop.run(work(*args))
