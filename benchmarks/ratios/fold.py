"""Row `fold`: what it costs to load a game that is not cached, over what it cost the release."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import grpc

from benchmarks.ratios.rows import Sample
from benchmarks.ratios.session import NO_RATE_LIMITS, Session
from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.servers import read_usage
from rapsheet.client.local import LocalServer
from rapsheet.v1 import game_service_pb2 as pb

PAIRS = 16
GAMES_A_PAIR = 25  # and one for the warm-up


async def measure(session: Session) -> AsyncIterator[Sample]:
    """The release plays the Duels, and new replicas of each installation load them."""
    with session.server(python=session.release, env=NO_RATE_LIMITS) as origin:
        async with load.open_channel(origin.address) as channel:
            by_pair = await asyncio.gather(*[_play(channel, seed) for seed in range(PAIRS)])
        # The warm-up has every player's name read, which is no part of a load.
        warm_up = [ids[0] for ids in by_pair]
        measured = [game_id for ids in by_pair for game_id in ids[1:]]
        for _ in range(session.runs):
            ours, theirs = await _load_ms(session, origin, warm_up, measured)
            yield Sample("fold", ours, theirs)


async def _play(channel: grpc.aio.Channel, seed: int) -> list[str]:
    players, random = [await load.new_player(channel) for _ in range(2)], Random(seed)
    game_ids = []
    for _ in range(1 + GAMES_A_PAIR):
        game_ids.append(await load.start_game(players, "duel"))
        plays = [
            partial(load.play_on_stream, each, game_ids[-1], random, float) for each in players
        ]
        await asyncio.gather(*map(load.with_retries, plays))
    return game_ids


async def _load_ms(
    session: Session, origin: LocalServer, warm_up: list[str], measured: list[str]
) -> list[float]:
    """Each installation's CPU for a game's first GetGame, less that for its second.

    They are asked in turn, game by game, so that a machine's drift strikes both alike.
    """
    env = NO_RATE_LIMITS | {"RAPSHEET_PROJECTIONS": "false"}
    replicas: list[LocalServer] = []
    readers: list[load.Player] = []

    async def cpu_ms(game_ids: Sequence[str]) -> list[float]:
        before = [read_usage(replica).cpu_seconds for replica in replicas]
        for game_id in game_ids:
            for reader in readers:
                await load.send(reader, "GetGame", pb.GetGameRequest(game_id=game_id))
        after = [read_usage(replica).cpu_seconds for replica in replicas]
        return [
            (end - start) / len(game_ids) * 1000 for start, end in zip(before, after, strict=True)
        ]

    async with AsyncExitStack() as stack:
        for python in session.python, session.release:
            replica = stack.enter_context(session.server(beside=origin, env=env, python=python))
            channel = await stack.enter_async_context(load.open_channel(replica.address))
            replicas.append(replica)
            readers.append(await load.new_player(channel))
        _, cold, cached = [await cpu_ms(ids) for ids in (warm_up, measured, measured)]
    return [first - second for first, second in zip(cold, cached, strict=True)]
