"""The calls that create a game or its rematch, and fill its seats."""

from functools import partial
from time import monotonic
from typing import Any

from rapsheet.domain.refusal import Exhausted, NotNow
from rapsheet.domain.table.lobby.create import arrange, create
from rapsheet.domain.table.lobby.rematch import rematch as play_again
from rapsheet.domain.table.lobby.rematch import rematch_id, require_rematch_possible
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api import terms
from rapsheet.service.api.access import is_invited, load_readable, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.responses import render_game
from rapsheet.service.api.terms import require_player_tables, reserve_room
from rapsheet.service.api.validation import missing, required
from rapsheet.service.api.writes import execute_command, idempotency_key, player_command, respond
from rapsheet.service.backend import Backend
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
    return commands.Arrange(seats=seats, join_timeout_millis=JOIN_BOTS_MILLIS)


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

    result = await execute_command(call, call.require_player(), request, commands.Leave(), admit)
    return await respond(call, result, pb.LeaveGameResponse())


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


class AlreadyCreated(Exception):
    """Another call has created the rematch."""


async def rematch(call: Call, request: pb.RematchRequest) -> pb.RematchResponse:
    """The first player to call creates the new game, and the others are given it."""
    player = call.require_player()
    key = idempotency_key(player, request.command_id, "Rematch")
    finished = (await load_readable(call, request.game_id)).head
    require_rematch_possible(finished, player)
    game_id = rematch_id(finished.id)

    async def decide_creation(existing: TableState | None) -> Commit:
        if existing:
            raise AlreadyCreated
        return await _create_rematch(call.backend, player, finished)

    try:
        result = await call.execute(game_id, decide_creation, key)
    except AlreadyCreated:
        return await _existing_rematch(call, game_id)
    return await respond(call, result, pb.RematchResponse())


async def _create_rematch(backend: Backend, player: str, finished: TableState) -> Commit:
    require_player_tables(backend)
    newest = backend.offer.newest(finished.rules.name)
    for seat, occupant in enumerate(finished.seating.seats):
        player_id = occupant and occupant.player_id
        if player_id and not await backend.profiles.read(player_id):
            message = text(
                "The player of seat {seat} was deleted; create a new game instead.", seat=seat
            )
            raise NotNow("PLAYER_DELETED", message, seat=seat)
        if player_id and await backend.bans.of_player(player_id):
            message = text(
                "The player of seat {seat} cannot play now; create a new game.", seat=seat
            )
            raise NotNow("PLAYER_UNAVAILABLE", message, seat=seat)
    seed = backend.randomness.seed(rematch_id(finished.id))
    contents = backend.content.of(newest.rules.name)
    commit = play_again(finished, seed, backend.clock.now(), newest, contents)
    if scenario := finished.config.created.scenario:
        if commit.after.seat_for(player) is None:
            message = text("A campaign game is played again by its first seat only.")
            raise NotNow("NOT_ALLOWED", message)
        await require_unlocked(backend.read_models, player, newest, scenario)
    await reserve_room(backend, player, commit.after.id)
    return commit


async def _existing_rematch(call: Call, game_id: str) -> pb.RematchResponse:
    backend, read_at = call.backend, monotonic()
    cached = await load_readable(call, game_id)
    table = cached.head
    await backend.events.wait_for_replicas(game_id, read_at)  # its creation may be unconfirmed
    game = await render_game(call, cached, table, table.sight_of(call.player_id))
    return pb.RematchResponse(game=game, freshness_token=await backend.feeds.fresh_token(game_id))
