"""Simulated players. They use bare gRPC stubs, which leave more CPU to the server than the SDK."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeVar

import grpc

from rapsheet.client.wire.channel import CHANNEL_OPTIONS
from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.refusal import Unavailable
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_pb2 import Game
from rapsheet.v1.game_service_pb2_grpc import GameServiceStub
from rapsheet.v1.player_service_pb2 import CreatePlayerRequest
from rapsheet.v1.player_service_pb2_grpc import PlayerServiceStub

Result = TypeVar("Result")
Think = Callable[[], Awaitable[None]]  # the pause before a move

UNAVAILABLE = grpc.StatusCode.UNAVAILABLE
RETRY_SECONDS = 0.1
RETRIES = 100


class Player(NamedTuple):
    games: Any
    metadata: tuple[tuple[str, str], ...]
    include_presence: bool = False

    def watching(self, game_id: str) -> pb.WatchGameRequest:
        return pb.WatchGameRequest(game_id=game_id, include_presence=self.include_presence)


class BenchFailed(Exception):
    """A move was refused, or none was made, so the figures would mean nothing."""


def open_channel(address: str) -> grpc.aio.Channel:
    return grpc.aio.insecure_channel(address, list(CHANNEL_OPTIONS.items()))


async def with_retries(call: Callable[[], Awaitable[Result]]) -> Result:
    """Calls again while the server answers UNAVAILABLE, as it does past its capacity."""
    for _ in range(RETRIES):
        try:
            return await call()
        except (Unavailable, grpc.aio.AioRpcError) as error:
            if isinstance(error, grpc.aio.AioRpcError) and error.code() != UNAVAILABLE:
                raise
        await asyncio.sleep(RETRY_SECONDS)
    return await call()


async def send(player: Player, method: str, request: Any) -> Any:
    call = getattr(player.games, method)
    return await with_retries(partial(call, request, metadata=player.metadata))


async def new_player(channel: grpc.aio.Channel) -> Player:
    create = PlayerServiceStub(channel).CreatePlayer
    guest = await with_retries(partial(create, CreatePlayerRequest(display_name="Guest")))
    return Player(GameServiceStub(channel), (("authorization", f"Bearer {guest.token}"),))


async def start_game(players: list[Player], game_type: str, **terms: Any) -> str:
    request = pb.CreateGameRequest(
        command_id=secrets.token_hex(16), game_type=game_type, seat_count=len(players), **terms
    )
    game_id: str = (await send(players[0], "CreateGame", request)).game.id
    for player in players:
        seed = secrets.token_bytes(SEED_BYTES)
        join = pb.JoinGameRequest(command_id="join", game_id=game_id, client_seed=seed)
        await send(player, "JoinGame", join)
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
    player: Player,
    game_id: str,
    random: Random,
    acknowledged: Callable[[float], object],
    think: Think | None = None,
) -> None:
    call = player.games.Play(metadata=player.metadata)
    await write(call, pb.PlayRequest(watch=player.watching(game_id)))
    move, sent = None, 0.0
    while (response := await call.read()) is not grpc.aio.EOF:
        if move and response.HasField("answer"):
            if response.answer.refusal.code == UNAVAILABLE.value[0]:
                await asyncio.sleep(RETRY_SECONDS)
                await write(call, move)
                continue
            if response.answer.HasField("refusal"):
                raise BenchFailed(response.answer.refusal.message)
            acknowledged(time.perf_counter() - sent)
            move = None
        if not move and response.game.legal_moves:
            if think:
                await think()
            move = pb.PlayRequest(move=random_move(response.game, random))
            sent = time.perf_counter()
            await write(call, move)


async def write(call: Any, request: pb.PlayRequest) -> None:
    """Writes to a Play stream. If the stream has ended, the next read says why."""
    with suppress(asyncio.InvalidStateError):
        await call.write(request)


async def play_by_calls(
    player: Player,
    game_id: str,
    random: Random,
    acknowledged: Callable[[float], object],
    think: Think,
) -> None:
    watch = player.games.WatchGame(player.watching(game_id), metadata=player.metadata)
    moved_at = 0
    async for response in watch:
        if response.game.legal_moves and response.game.version > moved_at:
            await think()
            moved_at, sent = response.game.version, time.perf_counter()
            await send(player, "SubmitMove", random_move(response.game, random))
            acknowledged(time.perf_counter() - sent)


async def spectate(player: Player, game_id: str, connected: asyncio.Event | None = None) -> None:
    async for _ in player.games.WatchGame(player.watching(game_id), metadata=player.metadata):
        if connected:
            connected.set()
