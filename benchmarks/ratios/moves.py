"""Rows `replicas`, `browser`, `peer` and `idle`: CPU a move, under the load of `rapsheet bench`."""

import json
import shlex
import subprocess
from collections.abc import AsyncIterator
from contextlib import suppress

from benchmarks.ratios.rows import Sample
from benchmarks.ratios.session import Session
from rapsheet.client.cli.bench.generator import Workload, generate_load
from rapsheet.client.cli.bench.usage import read_usage

IDLE_GAMES = 5000
HEARTBEAT_SECONDS = 30  # the server's default


async def measure(session: Session) -> AsyncIterator[Sample]:
    """The rows share each run's baseline, a Play move on one replica."""
    with session.server() as alone, session.server() as first, session.server(first) as second:
        for _ in range(session.runs):
            play = await session.move_cost(alone)
            if "peer" in session.rows:
                yield Sample("peer", play, _peer_cost(session.peer))
            if "browser" in session.rows:
                yield Sample("browser", await session.move_cost(alone, browser=True), play)
            if "replicas" in session.rows:
                yield Sample("replicas", await session.move_cost(first, second), play)


async def measure_idle(session: Session) -> AsyncIterator[Sample]:
    """The streams open evenly over one heartbeat period, so a short window gets its fair share."""
    with session.server() as crowded, session.server() as empty:
        async with generate_load([crowded], Workload()) as idlers:
            await idlers.add_idle_games(IDLE_GAMES, spread=HEARTBEAT_SECONDS)
            for _ in range(session.runs):
                beside, without = await session.move_cost(crowded), await session.move_cost(empty)
                memory = {"Server memory (MB)": read_usage(crowded).memory_bytes / 1e6}
                yield Sample("idle", beside, without, memory)


def _peer_cost(peer: str) -> float:
    with suppress(ValueError):
        return float(peer)
    printed = subprocess.check_output(shlex.split(peer), text=True)
    return float(json.loads(printed.splitlines()[-1])["server_cpu_us_per_move"])
