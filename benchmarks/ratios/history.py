"""Rows `resume` and `past`: what it costs to read a game's past."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from itertools import cycle
from random import Random

import grpc

from benchmarks.ratios.fixtures import reconnect
from benchmarks.ratios.rows import Sample
from benchmarks.ratios.session import NO_RATE_LIMITS, Session
from benchmarks.ratios.stepped_game import SteppedGame
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.servers import read_usage
from rapsheet.client.local import LocalServer
from rapsheet.v1 import game_service_pb2 as pb

Call = Callable[[], Awaitable[object]]

BEHIND = 3
# Versions are drawn from this far on either side, so that no checkpoint's place decides a figure.
SPREAD = 100


async def measure(session: Session) -> AsyncIterator[Sample]:
    fixtures = await session.fixtures()
    with session.server(fixtures=fixtures, env=NO_RATE_LIMITS) as server:
        async with load.open_channel(server.address) as channel:
            cost = partial(_cpu_ms_a_call, server, session.seconds / 5)
            for _ in range(session.runs):
                if "resume" in session.rows:
                    resume = partial(_resume, channel, fixtures.usual)
                    behind, head = [await cost([partial(resume, n)]) for n in (BEHIND, 0)]
                    yield Sample("resume", behind, head)
                if "past" in session.rows:
                    kinds = {"GetGame": _past_reads, "a repeated command": _repeats}
                    pairs = {
                        kind: [
                            await cost(calls(channel, fixtures.largest, n)) for n in (10_000, 100)
                        ]
                        for kind, calls in kinds.items()
                    }
                    ratios = {kind: late / early for kind, (late, early) in pairs.items()}
                    worst = max(ratios, key=ratios.__getitem__)
                    details = {f"The ratio for {kind}": ratio for kind, ratio in ratios.items()}
                    yield Sample("past", pairs[worst][0], pairs[worst][1], details, worst)


async def _cpu_ms_a_call(server: LocalServer, seconds: float, calls: Sequence[Call]) -> float:
    """Makes the calls one at a time, after one that loads the game."""
    await calls[-1]()
    before, end, count = read_usage(server).cpu_seconds, time.monotonic() + seconds, 0
    for call in cycle(calls):
        await call()
        count += 1
        if time.monotonic() > end:
            break
    return (read_usage(server).cpu_seconds - before) / count * 1000


async def _resume(channel: grpc.aio.Channel, table: SteppedGame, behind: int) -> None:
    player, head = reconnect(table.players[0], channel), table.game
    request = pb.WatchGameRequest(game_id=head.id, after_version=head.version - behind)
    watch = player.games.WatchGame(request, metadata=player.metadata)
    while (await watch.read()).game.version < head.version:
        pass
    watch.cancel()


def _past_reads(channel: grpc.aio.Channel, table: SteppedGame, near: int) -> list[Call]:
    player = reconnect(table.players[0], channel)
    versions = Random(0).sample(range(near - SPREAD + 1, near + SPREAD), 2 * SPREAD - 1)
    requests = [pb.GetGameRequest(game_id=table.game.id, at_version=each) for each in versions]
    return [partial(load.send, player, "GetGame", request) for request in requests]


def _repeats(channel: grpc.aio.Channel, table: SteppedGame, near: int) -> list[Call]:
    calls: list[Call] = [
        partial(load.send, reconnect(player, channel), "SubmitMove", request)
        for player, request in table.moves
        if abs(request.expected_version - near) < SPREAD
    ]
    return Random(0).sample(calls, len(calls))
