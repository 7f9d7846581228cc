"""A crowd of spectators, whose streams are read in step with the game."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import grpc

from rapsheet.client.cli.bench import load
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import Game

SPECTATORS = 1000
GUESTS = 50  # each has several streams: more guests would only lengthen the set-up


class Audience:
    def __init__(self) -> None:
        self.streams: list[Any] = []

    async def join(self, guest: load.Player, game: Game) -> None:
        request = pb.WatchGameRequest(game_id=game.id, after_version=game.version)
        stream = guest.games.WatchGame(request, metadata=guest.metadata)
        await stream.read()
        self.streams.append(stream)

    async def read_to(self, version: int) -> None:
        for stream in self.streams:
            while (await stream.read()).game.version < version:
                pass

    async def read_one(self) -> None:
        for stream in self.streams:
            await stream.read()


@asynccontextmanager
async def watch_game(game: Game, channel: grpc.aio.Channel) -> AsyncIterator[Audience]:
    audience, guests = Audience(), [await load.new_player(channel) for _ in range(GUESTS)]
    for _ in range(SPECTATORS // GUESTS):
        joins = [partial(audience.join, guest, game) for guest in guests]
        await asyncio.gather(*map(load.with_retries, joins))
    try:
        yield audience
    finally:
        for stream in audience.streams:
            stream.cancel()
