"""The calls that change a game."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import Any, Protocol, TypeVar

from google.protobuf import any_pb2, descriptor_pool
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from rapsheet.domain.chain import frame
from rapsheet.domain.dice import SEED_BYTES
from rapsheet.domain.messages import by_url, unpack_strictly
from rapsheet.domain.refusal import Exhausted, Invalid, Stale
from rapsheet.domain.table.create import Terms, create
from rapsheet.domain.table.decide import decide, require_playing
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.api.call import (
    Call,
    check_receipt,
    checked_game_id,
    checked_text,
    is_invited,
    missing,
    required,
)
from rapsheet.service.api.show import Update, show_update
from rapsheet.service.backend import Backend
from rapsheet.service.clock import now_millis
from rapsheet.service.games import Outcome
from rapsheet.service.store.logs import Stamp
from rapsheet.service.store.profiles import ID_BYTES
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1 import table_pb2 as commands
from rapsheet.v1.admin_service_pb2 import VoidGameRequest, VoidGameResponse

MOVE_TIMEOUT_MILLIS = range(100, 30 * 86_400_000 + 1)
MAX_NOTE_LENGTH = 200
MAX_EVENTS_BEFORE_START = 200  # or joining and leaving could grow a log without end


class Write(Protocol):
    @property
    def command_id(self) -> str: ...
    @property
    def game_id(self) -> str: ...


class Written(Update, Protocol):
    freshness_token: str


Response = TypeVar("Response", bound=Written)


async def create_game(
    backend: Backend, call: Call, request: pb.CreateGameRequest
) -> pb.CreateGameResponse:
    host = call.require_player()
    terms = request.game_type, request.seat_count, _as_parsed(request.options), request.private
    more_terms = _timeout_millis(request), request.content, request.scenario
    stamp = _stamp(f"{host} creating", request.command_id, *terms, *more_terms)
    # The same caller and command id give the same game, which makes creating safe to repeat.
    game_id = sha256(frame(b"game", stamp.key)).digest()[:ID_BYTES].hex()

    async def decide_creation(_: TableState | None) -> Commit:
        game_type = backend.catalog.newest(required(request.game_type, "game_type"))
        seed = secrets.token_bytes(SEED_BYTES)
        commit = create(game_type, game_id, host, _terms(backend, request), seed, now_millis())
        if request.scenario:
            await backend.read_models.require_unlocked(host, game_type, request.scenario)
        backend.monitor.require_room()
        limit = backend.settings.max_open_games
        if not await backend.store.hosting.reserve(host, game_id, limit):
            message = f"You host {limit} unfinished games; finish or cancel one first."
            raise Exhausted("TOO_MANY_GAMES", message)
        return commit

    outcome = await backend.games.execute(game_id, decide_creation, stamp)
    return await _answer(backend, call, outcome, pb.CreateGameResponse())


async def join_game(
    backend: Backend, call: Call, request: pb.JoinGameRequest
) -> pb.JoinGameResponse:
    def invited(found: TableState | None) -> TableState:
        table = found if found and is_invited(found, request.invite_code) else call.visible(found)
        if table.state is None and not table.finished and table.version >= MAX_EVENTS_BEFORE_START:
            raise Exhausted("TOO_MANY_JOINS", "Too many have come and gone; create another game.")
        return table

    join = commands.Join(client_seed=request.client_seed)
    outcome = await _command(backend, call.require_player(), request, join, invited)
    return await _answer(backend, call, outcome, pb.JoinGameResponse(seat=_new_seat(outcome)))


async def add_bot(backend: Backend, call: Call, request: pb.AddBotRequest) -> pb.AddBotResponse:
    host, add = call.require_player(), commands.AddBot(bot=required(request.bot, "bot"))
    outcome = await _command(backend, host, request, add, call.visible)
    return await _answer(backend, call, outcome, pb.AddBotResponse(seat=_new_seat(outcome)))


async def leave_game(
    backend: Backend, call: Call, request: pb.LeaveGameRequest
) -> pb.LeaveGameResponse:
    return await _by_player(backend, call, request, commands.Leave(), pb.LeaveGameResponse())


async def start_game(
    backend: Backend, call: Call, request: pb.StartGameRequest
) -> pb.StartGameResponse:
    return await _by_player(backend, call, request, commands.Start(), pb.StartGameResponse())


async def cancel_game(
    backend: Backend, call: Call, request: pb.CancelGameRequest
) -> pb.CancelGameResponse:
    return await _by_player(backend, call, request, commands.Cancel(), pb.CancelGameResponse())


async def resign(backend: Backend, call: Call, request: pb.ResignRequest) -> pb.ResignResponse:
    return await _by_player(backend, call, request, commands.Resign(), pb.ResignResponse())


async def void_game(backend: Backend, call: Call, request: VoidGameRequest) -> VoidGameResponse:
    call.require_admin()
    void = commands.Void(note=checked_text(request.note, "note", MAX_NOTE_LENGTH))
    outcome = await _command(backend, SERVER, request, void, call.visible)
    return await _answer(backend, call, outcome, VoidGameResponse())


async def submit_move(
    backend: Backend, call: Call, request: pb.SubmitMoveRequest
) -> pb.SubmitMoveResponse:
    outcome = await make_move(backend, call, request.game_id, request)
    return await _answer(backend, call, outcome, pb.SubmitMoveResponse())


async def make_move(
    backend: Backend, call: Call, game_id: str, request: pb.SubmitMoveRequest
) -> Outcome:
    player, packed, expected = call.require_player(), request.move, request.expected_version
    if not request.HasField("expected_version"):
        raise missing("expected_version")
    if not packed.type_url:
        raise missing("move")
    stamp = _stamp(player, request.command_id, _as_parsed(packed), expected)

    async def decide_move(found: TableState | None) -> Commit:
        table = call.visible(found)
        move = unpack_strictly(packed, table.config.game_type.moves, "a move of this game")
        await check_receipt(backend, table, expected, request.expected_hash)
        require_playing(table, player)
        if expected != table.version:
            message = (
                f"The game is at version {table.version}, not {expected}; look and move again."
            )
            raise Stale("STALE_VERSION", message, expected=expected, version=table.version)
        return decide(table, player, move, now_millis())

    return await backend.games.execute(checked_game_id(game_id), decide_move, stamp)


async def _by_player(
    backend: Backend, call: Call, request: Write, command: Message, response: Response
) -> Response:
    outcome = await _command(backend, call.require_player(), request, command, call.visible)
    return await _answer(backend, call, outcome, response)


async def _command(
    backend: Backend,
    actor: str,
    request: Write,
    command: Message,
    admit: Callable[[TableState | None], TableState],
) -> Outcome:
    async def decide_command(table: TableState | None) -> Commit:
        return decide(admit(table), actor, command, now_millis())

    fields = [value for _, value in command.ListFields()]
    stamp = _stamp(actor, request.command_id, command.DESCRIPTOR.full_name, *fields)
    return await backend.games.execute(checked_game_id(request.game_id), decide_command, stamp)


async def _answer(backend: Backend, call: Call, outcome: Outcome, response: Response) -> Response:
    live, commit, response.freshness_token = outcome
    await show_update(backend, call, live, commit.after, commit.entries, response)
    return response


def _stamp(scope: str, command_id: str, *body: bytes | str | int) -> Stamp:
    key = sha256(frame(scope.encode(), required(command_id, "command_id").encode())).digest()
    parts = [part if isinstance(part, bytes) else str(part).encode() for part in body]
    return Stamp(key[:16], sha256(frame(key, *parts)).digest()[:8])


def _as_parsed(packed: any_pb2.Any) -> bytes:
    """The same bytes for the same message, however the caller's library spelled it."""
    name, value = packed.type_url.rpartition("/")[2], packed.value
    with suppress(KeyError, DecodeError):
        value = _message_type(name).FromString(value).SerializeToString(deterministic=True)
    return frame(name.encode(), value)


@cache
def _message_type(name: str) -> type[Message]:
    return GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(name))


def _new_seat(outcome: Outcome) -> int:
    taken: Any = outcome.commit.entries[0].payload
    return int(taken.seat)


def _terms(backend: Backend, request: pb.CreateGameRequest) -> Terms:
    rules = backend.catalog.newest(request.game_type).rules
    options = None
    if request.options.type_url or request.options.value:
        what = f"the options message of {rules.title}"
        options = unpack_strictly(request.options, by_url([rules.options_type]), what)
    content = backend.contents.get(rules.name, request.content)
    timeout = _timeout_millis(request)
    return Terms(request.seat_count, options, content, request.scenario, request.private, timeout)


def _timeout_millis(request: pb.CreateGameRequest) -> int:
    nanos = request.move_timeout.seconds * 10**9 + request.move_timeout.nanos
    if nanos and nanos // 10**6 not in MOVE_TIMEOUT_MILLIS:
        raise Invalid("BAD_TIMEOUT", "Set move_timeout from 0.1 s to 30 days, or leave it out.")
    return nanos // 10**6
