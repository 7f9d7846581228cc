"""Rows `spectators` and `delay`: a move's way to those who watch it on another replica."""

import asyncio
from collections.abc import AsyncIterator
from random import Random
from statistics import median

import grpc

from benchmarks.ratios.audience import watch_game
from benchmarks.ratios.rows import Sample
from benchmarks.ratios.session import Session
from benchmarks.ratios.stepped_game import SteppedGame
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.servers import read_usage
from rapsheet.client.local import LocalServer

WATCHED_MOVES = 12
SLOW_MOVES = 11
PAUSE_SECONDS = 0.3, 0.4  # long enough for a replica's polling to slow down fully


async def measure(session: Session) -> AsyncIterator[Sample]:
    with session.server() as first, session.server(beside=first) as second:
        async with (
            load.open_channel(first.address) as here,
            load.open_channel(second.address) as there,
        ):
            for run in range(session.runs):
                if "delay" in session.rows:
                    yield await _delays(here, there, Random(run))
                if "spectators" in session.rows:
                    yield await _spectators([first, second], here, there)


async def _duel(*channels: grpc.aio.Channel) -> SteppedGame:
    return await SteppedGame([await load.new_player(channel) for channel in channels]).start("duel")


async def _delays(here: grpc.aio.Channel, there: grpc.aio.Channel, random: Random) -> Sample:
    tables = await _duel(here, there), await _duel(here, here)
    apart, together = delays = list[float](), list[float]()
    for _ in range(SLOW_MOVES):
        for table, seconds in zip(tables, delays, strict=True):
            await asyncio.sleep(random.uniform(*PAUSE_SECONDS))
            await table.move()
            seconds.append(table.delay)
    for table in tables:
        table.close()
    return Sample("delay", median(apart) * 1000, median(together) * 1000)


async def _spectators(
    servers: list[LocalServer], here: grpc.aio.Channel, there: grpc.aio.Channel
) -> Sample:
    """Each move waits until all have seen the last, or a slow replica would merge several."""
    costs = []
    for channel in there, here:
        table = await _duel(here, here)
        async with watch_game(table.game, channel) as audience:
            before = read_usage(*servers).cpu_seconds
            for _ in range(WATCHED_MOVES):
                await table.move()
                await audience.read_to(table.game.version)
            costs.append((read_usage(*servers).cpu_seconds - before) / WATCHED_MOVES * 1000)
        table.close()
    return Sample("spectators", costs[0], costs[1])
