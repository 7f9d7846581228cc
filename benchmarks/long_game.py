"""Whether a game's 2,000th move costs the server more than its 20th.

Usage: python benchmarks/long_game.py

Chases whose players keep away from Ede are played to their 1,900th move. Their next 200 moves are
then measured, 40 at a time, in turn with moves 1 to 40 of new games on the same server.
"""

import asyncio
from random import Random
from typing import Any

import uvloop

from rapsheet.client.cli.bench import load
from rapsheet.client.cli.bench.servers import bench_server, read_usage
from rapsheet.client.local import LocalServer
from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1.chase_pb2 import Options
from rapsheet.v1 import game_service_pb2 as pb

GAMES = 32
STRETCH = 40
ROUNDS = 5
LATE = 2000 - STRETCH * ROUNDS // 2


class SteppedChase:
    """Both seats' streams, moved a given number of steps at a time."""

    async def start(self, players: list[load.Player], seed: int) -> "SteppedChase":
        options = pack(Options(max_rounds=1000))
        game_id = await load.start_game(players, "chase", options=options)
        self._random = Random(seed)
        self._calls: list[Any] = [player.games.Play(metadata=player.metadata) for player in players]
        for call in self._calls:
            await call.write(pb.PlayRequest(watch=pb.WatchGameRequest(game_id=game_id)))
        await self._read()
        return self

    async def move(self, count: int) -> int:
        """How many were made: fewer if Ede is caught after all."""
        for made in range(count):
            if not self._games[0].waiting_for:
                return made
            seat = self._games[0].waiting_for[0]
            game = self._games[seat]
            away = [legal for legal in game.legal_moves if "(Ede)" not in legal.description]
            request = load.random_move(game, self._random)
            request.move.CopyFrom(self._random.choice(away or game.legal_moves).move)
            await self._calls[seat].write(pb.PlayRequest(move=request))
            await self._read()
        return count

    async def _read(self) -> None:
        """Skips heartbeats."""
        self._games = []
        for call in self._calls:
            while not (response := await call.read()).events:
                pass
            self._games.append(response.game)


async def main(server: LocalServer) -> None:
    async def cost(games: list[SteppedChase]) -> tuple[float, int]:
        before = read_usage(server).cpu_seconds
        moves = sum(await asyncio.gather(*[game.move(STRETCH) for game in games]))
        return read_usage(server).cpu_seconds - before, moves

    async with load.open_channel(server.address) as channel:
        players = [await load.new_player(channel) for _ in range(2)]
        old: list[SteppedChase] = []
        while len(old) < GAMES:
            fresh = [await SteppedChase().start(players, len(old) + n) for n in range(GAMES)]
            made = await asyncio.gather(*[game.move(LATE) for game in fresh])
            old += [game for game, count in zip(fresh, made, strict=True) if count == LATE]
        costs: dict[str, list[tuple[float, int]]] = {"20th": [], "2,000th": []}
        for _ in range(ROUNDS):
            costs["20th"].append(
                await cost([await SteppedChase().start(players, n) for n in range(GAMES)])
            )
            costs["2,000th"].append(await cost(old[:GAMES]))
    means = {
        name: sum(c for c, _ in runs) / sum(m for _, m in runs) for name, runs in costs.items()
    }
    for name, mean in means.items():
        print(f"{mean * 1e6:.0f} µs of server and Redis CPU a move, around the {name}")
    print(f"{means['2,000th'] / means['20th']:.2f} times as much")


if __name__ == "__main__":
    with bench_server() as server:
        uvloop.run(main(server))
