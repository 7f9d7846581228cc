"""Rows `replicas`, `browser`, `peer` and `idle`: CPU a move, under the load of `rapsheet bench`."""

import asyncio
import json
import shlex
import subprocess
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress

from benchmarks.ratios.rows import Sample
from benchmarks.ratios.session import GAMES, WARMUP_SECONDS, Session
from rapsheet.client.cli.bench.generator import LoadGenerator, Workload, generate_load
from rapsheet.client.cli.bench.servers import read_usage
from rapsheet.client.local import LocalServer

IDLE_GAMES = 5000
HEARTBEAT_SECONDS = 30  # the server's default
LEAD_IN_SECONDS = 0.5
WINDOW_SECONDS = 1  # a server sends the heartbeats that are due once a second


async def measure(session: Session) -> AsyncIterator[Sample]:
    """The rows share each run's baseline, a Play move on one replica."""
    with session.server() as alone, session.server() as first, session.server(first) as second:
        async with AsyncExitStack() as stack:
            baseline, loads = await _paused_load(stack, alone), {}
            if "browser" in session.rows:
                loads["browser"] = await _paused_load(stack, alone, browser=True)
            if "replicas" in session.rows:
                loads["replicas"] = await _paused_load(stack, first, second)
            for _ in range(session.runs):
                play, *costs = await _costs_in_turn(session.seconds, baseline, *loads.values())
                for row, cost in zip(loads, costs, strict=True):
                    yield Sample(row, cost, play)
                if "peer" in session.rows:
                    yield Sample("peer", play, await asyncio.to_thread(_peer_cost, session.peer))


async def measure_idle(session: Session) -> AsyncIterator[Sample]:
    """The streams open evenly over one heartbeat period, so a short window gets its fair share."""
    with session.server() as crowded, session.server() as empty:
        async with generate_load([crowded], Workload()) as idlers, AsyncExitStack() as stack:
            await idlers.add_idle_games(IDLE_GAMES, spread=HEARTBEAT_SECONDS)
            loads = await _paused_load(stack, crowded), await _paused_load(stack, empty)
            for _ in range(session.runs):
                beside, without = await _costs_in_turn(session.seconds, *loads)
                memory = {"Server memory (MB)": read_usage(crowded).memory_bytes / 1e6}
                yield Sample("idle", beside, without, memory)


async def _paused_load(
    stack: AsyncExitStack, *servers: LocalServer, browser: bool = False
) -> LoadGenerator:
    load = await stack.enter_async_context(generate_load(servers, Workload(browser=browser)))
    await load.set_games(GAMES)
    await asyncio.sleep(WARMUP_SECONDS)
    load.playing.clear()
    return load


async def _costs_in_turn(seconds: float, *loads: LoadGenerator) -> list[float]:
    """CPU µs a move of each load. They take short turns, so a machine's drift strikes all alike."""
    micros, moves = [0.0 for _ in loads], [0.0 for _ in loads]
    for _ in range(round(seconds / WINDOW_SECONDS)):
        for index, load in enumerate(loads):
            load.playing.set()
            figures = await load.measure(LEAD_IN_SECONDS, WINDOW_SECONDS)
            load.playing.clear()
            micros[index] += figures["server_cpu_us_per_move"] * figures["moves"]
            moves[index] += figures["moves"]
    return [total / count for total, count in zip(micros, moves, strict=True)]


def _peer_cost(peer: str) -> float:
    with suppress(ValueError):
        return float(peer)
    printed = subprocess.check_output(shlex.split(peer), text=True)
    return float(json.loads(printed.splitlines()[-1])["server_cpu_us_per_move"])
