"""A game that is played one move at a time, with every seat on a Play stream."""

import asyncio
import time
from collections.abc import Callable
from random import Random
from typing import Any, Self

from rapsheet.client.cli.bench import load
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import Game

Choose = Callable[[Game, Random], pb.SubmitMoveRequest]


class SteppedGame:
    def __init__(self, players: list[load.Player], choose: Choose = load.random_move) -> None:
        self.players = players
        self.moves: list[tuple[load.Player, pb.SubmitMoveRequest]] = []
        self.delay = 0.0  # from sending the last move until every other seat had it
        self._choose = choose
        self._random = Random(0)
        self._calls: list[Any] = []
        self._views: list[Game] = []

    @property
    def game(self) -> Game:
        return self._views[0]

    async def start(self, game_type: str, **terms: Any) -> Self:
        return await self.connect(await load.start_game(self.players, game_type, **terms))

    async def connect(self, game_id: str) -> Self:
        head = await load.send(self.players[0], "GetGame", pb.GetGameRequest(game_id=game_id))
        self._random.seed(head.game.version)  # or a game that is taken up would repeat command ids
        watch = pb.WatchGameRequest(game_id=game_id, after_version=head.game.version)
        self._calls = [player.games.Play(metadata=player.metadata) for player in self.players]
        for call in self._calls:
            await load.write(call, pb.PlayRequest(watch=watch))
        self._views = [(await call.read()).game for call in self._calls]
        return self

    async def move(self) -> None:
        """Makes a move, and waits until every seat has seen it."""
        seat = self.game.waiting_for[0]
        request = self._choose(self._views[seat], self._random)
        self.moves.append((self.players[seat], request))
        sent = time.perf_counter()
        await load.write(self._calls[seat], pb.PlayRequest(move=request))
        seen = await asyncio.gather(*[self._read(n, request) for n in range(len(self._calls))])
        self.delay = max(at for n, at in enumerate(seen) if n != seat) - sent

    def close(self) -> None:
        for call in self._calls:
            call.cancel()

    async def _read(self, seat: int, move: pb.SubmitMoveRequest) -> float:
        while not (response := await self._calls[seat].read()).events:
            if response.answer.refusal.code == load.UNAVAILABLE.value[0]:
                await asyncio.sleep(load.RETRY_SECONDS)
                await load.write(self._calls[seat], pb.PlayRequest(move=move))
            elif response.answer.HasField("refusal"):
                raise load.BenchFailed(response.answer.refusal.message)
        self._views[seat] = response.game
        return time.perf_counter()
