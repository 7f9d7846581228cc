"""Simulated players. They use bare gRPC stubs, which leave more CPU to the server than the SDK."""

import asyncio
import secrets
import time
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

import grpc

from rapsheet.client.connection import CHANNEL_OPTIONS
from rapsheet.domain.dice import SEED_BYTES
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import Game
from rapsheet.v1.game_service_pb2_grpc import GameServiceStub
from rapsheet.v1.player_service_pb2 import CreatePlayerRequest
from rapsheet.v1.player_service_pb2_grpc import PlayerServiceStub


class Player(NamedTuple):
    games: Any
    metadata: tuple[tuple[str, str], ...]


class BenchFailed(Exception):
    """A move was refused, or none was made, so the figures would mean nothing."""


def open_channel(address: str) -> grpc.aio.Channel:
    return grpc.aio.insecure_channel(address, list(CHANNEL_OPTIONS.items()))


async def new_player(channel: grpc.aio.Channel) -> Player:
    guest = await PlayerServiceStub(channel).CreatePlayer(CreatePlayerRequest(display_name="Guest"))
    return Player(GameServiceStub(channel), (("authorization", f"Bearer {guest.token}"),))


async def start_game(players: list[Player], game_type: str, **terms: Any) -> str:
    host = players[0]
    request = pb.CreateGameRequest(
        command_id=secrets.token_hex(16), game_type=game_type, seat_count=len(players), **terms
    )
    game_id: str = (await host.games.CreateGame(request, metadata=host.metadata)).game.id
    for player in players:
        seed = secrets.token_bytes(SEED_BYTES)
        join = pb.JoinGameRequest(command_id="join", game_id=game_id, client_seed=seed)
        await player.games.JoinGame(join, metadata=player.metadata)
    return game_id


def random_move(game: Game, random: Random) -> pb.SubmitMoveRequest:
    return pb.SubmitMoveRequest(
        command_id=random.randbytes(16).hex(),
        game_id=game.id,
        expected_version=game.version,
        expected_hash=game.head_hash,
        move=random.choice(game.legal_moves).move,
    )


async def play_on_stream(
    player: Player, game_id: str, random: Random, acknowledged: Callable[[float], None]
) -> None:
    call = player.games.Play(metadata=player.metadata)
    await call.write(pb.PlayRequest(watch=pb.WatchGameRequest(game_id=game_id)))
    sent = None
    while (response := await call.read()) is not grpc.aio.EOF:
        if sent and response.HasField("answer"):
            if response.answer.HasField("refusal"):
                raise BenchFailed(response.answer.refusal.message)
            acknowledged(time.perf_counter() - sent)
            sent = None
        if not sent and response.game.legal_moves:
            sent = time.perf_counter()
            await call.write(pb.PlayRequest(move=random_move(response.game, random)))


async def play_by_calls(
    player: Player, game_id: str, random: Random, acknowledged: Callable[[float], None]
) -> None:
    watch = player.games.WatchGame(pb.WatchGameRequest(game_id=game_id), metadata=player.metadata)
    moved_at = 0
    async for response in watch:
        if response.game.legal_moves and response.game.version > moved_at:
            moved_at, sent = response.game.version, time.perf_counter()
            await player.games.SubmitMove(
                random_move(response.game, random), metadata=player.metadata
            )
            acknowledged(time.perf_counter() - sent)


async def spectate(player: Player, game_id: str, connected: asyncio.Event | None = None) -> None:
    request = pb.WatchGameRequest(game_id=game_id)
    async for _ in player.games.WatchGame(request, metadata=player.metadata):
        if connected:
            connected.set()
