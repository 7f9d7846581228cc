"""The calls that create a game, and fill its seats."""

from functools import partial
from typing import Any

from rapsheet.domain.refusal import Exhausted
from rapsheet.domain.table.lobby.create import arrange, create
from rapsheet.domain.table.lobby.declining import is_rematch
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api import terms
from rapsheet.service.api.access import is_invited, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.terms import require_player_tables, reserve_room
from rapsheet.service.api.validation import checked_game_id, missing, required
from rapsheet.service.api.writes import execute_command, idempotency_key, player_command, respond
from rapsheet.service.games.repository import CommandResult
from rapsheet.service.locales import text
from rapsheet.service.readmodels.reader import require_unlocked
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1 import table_pb2 as commands

MAX_EVENTS_BEFORE_START = 200  # or joining and leaving could grow a log without end
JOIN_BOTS_MILLIS = 60_000  # outlasts a client's retries


async def create_game(call: Call, request: pb.CreateGameRequest) -> pb.CreateGameResponse:
    backend = call.backend
    host = call.require_player()
    terms.correct_names(backend, request)
    terms.drop_surplus_seats(backend, request.opponents)
    opponents = [terms.exact_bot(backend, bot) for bot in request.opponents]
    fields = terms.fingerprint_fields(request) + (["opponents", *opponents] if opponents else [])
    idempotency = idempotency_key(f"{host} creating", request.command_id, *fields)
    game_id = backend.randomness.game_id(terms.new_game_id(idempotency))

    async def decide_creation(_: TableState | None) -> Commit:
        require_player_tables(backend)
        await backend.authenticator.confirm_uncached(call.identity)
        game_type = call.offered_game_type(request.game_type)
        chosen, seed = terms.read_terms(backend, request), backend.randomness.seed(game_id)
        if opponents:
            seats = _against_bots(host, opponents)
            commit = arrange(game_type, game_id, chosen, seats, seed, backend.clock.now())
        else:
            commit = create(game_type, game_id, host, chosen, seed, backend.clock.now())
        if request.scenario:
            await require_unlocked(backend.read_models, host, game_type, request.scenario)
        await reserve_room(backend, host, game_id)
        return commit

    result = await call.execute(game_id, decide_creation, idempotency)
    return await respond(call, result, pb.CreateGameResponse())


def _against_bots(player_id: str, bots: list[str]) -> commands.Arrange:
    """Fills every seat at once, so a caller who is cut off leaves no table for others to join."""
    seats = [commands.SeatHolder(player_id=player_id), *(commands.SeatHolder(bot=b) for b in bots)]
    return commands.Arrange(seats=seats, join_timeout_millis=JOIN_BOTS_MILLIS, by_player=True)


async def join_game(call: Call, request: pb.JoinGameRequest) -> pb.JoinGameResponse:
    def admit(found: TableState | None) -> TableState:
        table = found if found and is_invited(found, request.invite_code) else readable(call, found)
        return table if table.seating.arranged else _not_worn_out(table)

    await call.backend.authenticator.confirm_uncached(call.identity)
    join = commands.Join(client_seed=call.backend.randomness.client_seed(request.client_seed))
    result = await execute_command(call, call.require_player(), request, join, admit)
    return await respond(call, result, pb.JoinGameResponse(seat=_new_seat(result)))


async def add_bot(call: Call, request: pb.AddBotRequest) -> pb.AddBotResponse:
    host = call.require_player()
    add = commands.AddBot(bot=terms.exact_bot(call.backend, required(request.bot, "bot")))
    result = await execute_command(call, host, request, add, partial(readable, call))
    return await respond(call, result, pb.AddBotResponse(seat=_new_seat(result)))


async def remove_bot(call: Call, request: pb.RemoveBotRequest) -> pb.RemoveBotResponse:
    host, remove = call.require_player(), commands.RemoveBot(seat=request.seat)
    if not request.HasField("seat"):
        raise missing("seat")
    result = await execute_command(
        call, host, request, remove, lambda table: _not_worn_out(readable(call, table))
    )
    return await respond(call, result, pb.RemoveBotResponse())


async def leave_game(call: Call, request: pb.LeaveGameRequest) -> pb.LeaveGameResponse:
    def admit(found: TableState | None) -> TableState:
        # In an arranged game the limit is on leaving. On joining, it would lock the others out.
        table = readable(call, found)
        return _not_worn_out(table, text("keep your seat")) if table.seating.arranged else table

    player = call.require_player()
    known = (await call.backend.games.load(checked_game_id(request.game_id), call.meter)).table
    leave = commands.Withdraw() if known and is_rematch(known) else commands.Leave()
    result = await execute_command(call, player, request, leave, admit)
    return await respond(call, result, pb.LeaveGameResponse())


async def decline_seat(call: Call, request: pb.DeclineSeatRequest) -> pb.DeclineSeatResponse:
    return await player_command(call, request, commands.Decline(), pb.DeclineSeatResponse())


async def start_game(call: Call, request: pb.StartGameRequest) -> pb.StartGameResponse:
    return await player_command(call, request, commands.Start(), pb.StartGameResponse())


async def cancel_game(call: Call, request: pb.CancelGameRequest) -> pb.CancelGameResponse:
    return await player_command(call, request, commands.Cancel(), pb.CancelGameResponse())


def _not_worn_out(table: TableState, advice: str = text("create another game")) -> TableState:
    if table.state is None and not table.finished and table.version >= MAX_EVENTS_BEFORE_START:
        message = text("Too many have come and gone; {advice}.", advice=advice)
        raise Exhausted("TOO_MANY_JOINS", message)
    return table


def _new_seat(result: CommandResult) -> int:
    taken: Any = result.commit.entries[0].payload
    return int(taken.seat)
