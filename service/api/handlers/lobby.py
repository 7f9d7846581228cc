"""The calls that create a game and fill its seats."""

import secrets
from functools import partial
from hashlib import sha256
from typing import Any

from rapsheet.domain.chain import frame
from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.messages import by_url, unpack_strictly
from rapsheet.domain.refusal import Exhausted, Invalid
from rapsheet.domain.table.create import Terms, create
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import is_invited, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.idempotency import canonical_bytes, idempotency_key
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.validation import required
from rapsheet.service.api.writes import execute_command, player_command, respond
from rapsheet.service.backend import Backend
from rapsheet.service.clock import now_millis
from rapsheet.service.games.repository import CommandResult
from rapsheet.service.readmodels.campaign import require_unlocked
from rapsheet.service.store.profiles import ID_BYTES
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1 import table_pb2 as commands

MOVE_TIMEOUT_MILLIS = range(100, 30 * 86_400_000 + 1)
MAX_EVENTS_BEFORE_START = 200  # or joining and leaving could grow a log without end


@rpc("CreateGame")
async def create_game(
    backend: Backend, call: Call, request: pb.CreateGameRequest
) -> pb.CreateGameResponse:
    host = call.require_player()
    terms = request.game_type, request.seat_count, canonical_bytes(request.options), request.private
    more_terms = _timeout_millis(request), request.content, request.scenario
    idempotency = idempotency_key(f"{host} creating", request.command_id, *terms, *more_terms)
    # The same caller and command id give the same game id, which makes creating safe to retry.
    game_id = sha256(frame(b"game", idempotency.key)).digest()[:ID_BYTES].hex()

    async def decide_creation(_: TableState | None) -> Commit:
        game_type = backend.catalog.newest(required(request.game_type, "game_type"))
        seed = secrets.token_bytes(SEED_BYTES)
        commit = create(game_type, game_id, host, _terms(backend, request), seed, now_millis())
        if request.scenario:
            await require_unlocked(backend.read_models, host, game_type, request.scenario)
        backend.monitor.require_room()
        limit = backend.settings.max_open_games
        if not await backend.store.open_games.reserve(host, game_id, limit):
            message = f"You host {limit} unfinished games; finish or cancel one first."
            raise Exhausted("TOO_MANY_GAMES", message)
        return commit

    result = await backend.games.execute(game_id, decide_creation, idempotency)
    return await respond(backend, call, result, pb.CreateGameResponse())


@rpc("JoinGame")
async def join_game(
    backend: Backend, call: Call, request: pb.JoinGameRequest
) -> pb.JoinGameResponse:
    def admit(found: TableState | None) -> TableState:
        table = found if found and is_invited(found, request.invite_code) else readable(call, found)
        if table.state is None and not table.finished and table.version >= MAX_EVENTS_BEFORE_START:
            raise Exhausted("TOO_MANY_JOINS", "Too many have come and gone; create another game.")
        return table

    join = commands.Join(client_seed=request.client_seed)
    result = await execute_command(backend, call.require_player(), request, join, admit)
    return await respond(backend, call, result, pb.JoinGameResponse(seat=_new_seat(result)))


@rpc("AddBot")
async def add_bot(backend: Backend, call: Call, request: pb.AddBotRequest) -> pb.AddBotResponse:
    host, add = call.require_player(), commands.AddBot(bot=required(request.bot, "bot"))
    result = await execute_command(backend, host, request, add, partial(readable, call))
    return await respond(backend, call, result, pb.AddBotResponse(seat=_new_seat(result)))


@rpc("LeaveGame")
async def leave_game(
    backend: Backend, call: Call, request: pb.LeaveGameRequest
) -> pb.LeaveGameResponse:
    return await player_command(backend, call, request, commands.Leave(), pb.LeaveGameResponse())


@rpc("StartGame")
async def start_game(
    backend: Backend, call: Call, request: pb.StartGameRequest
) -> pb.StartGameResponse:
    return await player_command(backend, call, request, commands.Start(), pb.StartGameResponse())


@rpc("CancelGame")
async def cancel_game(
    backend: Backend, call: Call, request: pb.CancelGameRequest
) -> pb.CancelGameResponse:
    return await player_command(backend, call, request, commands.Cancel(), pb.CancelGameResponse())


def _new_seat(result: CommandResult) -> int:
    taken: Any = result.commit.entries[0].payload
    return int(taken.seat)


def _terms(backend: Backend, request: pb.CreateGameRequest) -> Terms:
    rules = backend.catalog.newest(request.game_type).rules
    options = None
    if request.options.type_url or request.options.value:
        what = f"the options message of {rules.title}"
        options = unpack_strictly(request.options, by_url([rules.options_type]), what)
    content = backend.content.get(rules.name, request.content)
    timeout = _timeout_millis(request)
    return Terms(request.seat_count, options, content, request.scenario, request.private, timeout)


def _timeout_millis(request: pb.CreateGameRequest) -> int:
    nanos = request.move_timeout.seconds * 10**9 + request.move_timeout.nanos
    if nanos and nanos // 10**6 not in MOVE_TIMEOUT_MILLIS:
        raise Invalid("BAD_TIMEOUT", "Set move_timeout from 0.1 s to 30 days, or leave it out.")
    return nanos // 10**6
