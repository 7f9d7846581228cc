"""The stored games that several rows read: the largest Chase, a usual one, and a full lobby."""

import asyncio
import math
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import grpc

from benchmarks.ratios.stepped_game import SteppedGame
from rapsheet.client.cli.bench import load
from rapsheet.client.local import LocalServer
from rapsheet.domain.messages import pack
from rapsheet.games.chase.v1 import chase_pb2 as chase
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import Game
from rapsheet.v1.game_service_pb2_grpc import GameServiceStub

MOST_SEATS = 6
MOST_ROUNDS = 1000
USUAL_EVENTS = 1000
LOBBY_GAMES = 1000
ATTEMPTS = 10


class Fixtures(NamedTuple):
    data_dir: Path
    largest: SteppedGame  # in its last round
    usual: SteppedGame


async def play_fixtures(server: LocalServer, data_dir: Path) -> Fixtures:
    async with load.open_channel(server.address) as channel:
        players = [await load.new_player(channel) for _ in range(MOST_SEATS)]
        largest = await _play_chase(players, lambda game: _view(game).round == MOST_ROUNDS)
        usual = await _play_chase(players[:2], lambda game: game.version >= USUAL_EVENTS)
        await asyncio.gather(*[_host(channel, LOBBY_GAMES // 20) for _ in range(20)])
    await asyncio.sleep(1)  # for the projections
    return Fixtures(data_dir, largest, usual)


def reconnect(player: load.Player, channel: grpc.aio.Channel) -> load.Player:
    """The same player, on a connection to a server that has a copy of the fixtures."""
    return player._replace(games=GameServiceStub(channel))


async def _play_chase(players: list[load.Player], enough: Callable[[Game], bool]) -> SteppedGame:
    request = pb.DescribeGameTypeRequest(game_type="chase")
    city = chase.Content.FromString(
        (await load.send(players[0], "DescribeGameType", request)).content.value
    )
    places = {space.id: (space.x, space.y) for space in city.spaces}

    def keep_away(game: Game, random: Random) -> pb.SubmitMoveRequest:
        """Drives as far from Ede as it can, so that the game goes on."""
        request, ede = load.random_move(game, random), places.get(_view(game).scene)
        drives = {
            math.dist(ede, places[chase.Drive.FromString(legal.move.value).destination]): legal.move
            for legal in game.legal_moves
            if ede and legal.move.Is(chase.Drive.DESCRIPTOR)
        }
        if drives:
            request.move.CopyFrom(drives[max(drives)])
        return request

    for _ in range(ATTEMPTS):
        options = pack(chase.Options(max_rounds=MOST_ROUNDS))
        table = await SteppedGame(players, keep_away).start("chase", options=options)
        while table.game.waiting_for and not enough(table.game):
            await table.move()
        table.close()
        if table.game.waiting_for:
            return table
    raise load.BenchFailed(f"Ede was caught too soon in {ATTEMPTS} Chases.")


async def _host(channel: grpc.aio.Channel, count: int) -> None:
    host = await load.new_player(channel)
    for number in range(count):
        request = pb.CreateGameRequest(command_id=str(number), game_type="duel", seat_count=2)
        await load.send(host, "CreateGame", request)


def _view(game: Game) -> chase.View:
    return chase.View.FromString(game.view.value)
