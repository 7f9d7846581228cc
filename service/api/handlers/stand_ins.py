"""The calls that have a bot or another player stand in for a player."""

from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.api.access import readable
from rapsheet.service.api.admin_log import admin_action
from rapsheet.service.api.call import Call
from rapsheet.service.api.idempotency import idempotency_key
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.terms import exact_bot
from rapsheet.service.api.validation import (
    checked_game_id,
    checked_player_id,
    missing,
    no_such_player,
)
from rapsheet.service.api.writes import player_command, respond
from rapsheet.service.backend import Backend
from rapsheet.service.players.scopes import Scope
from rapsheet.v1.admin_service_pb2 import ReplaceSeatRequest, ReplaceSeatResponse
from rapsheet.v1.game_service_pb2 import SetAutopilotRequest, SetAutopilotResponse
from rapsheet.v1.table_pb2 import ReplaceSeat, SetAutopilot


@rpc("SetAutopilot")
async def set_autopilot(
    backend: Backend, call: Call, request: SetAutopilotRequest
) -> SetAutopilotResponse:
    command = SetAutopilot(bot=exact_bot(backend, request.bot.strip()))
    return await player_command(backend, call, request, command, SetAutopilotResponse())


@rpc("ReplaceSeat")
async def replace_seat(
    backend: Backend, call: Call, request: ReplaceSeatRequest
) -> ReplaceSeatResponse:
    with admin_action(call, Scope.MODERATE, "ReplaceSeat") as logged:
        game_id = logged["game_id"] = checked_game_id(request.game_id)
        if not request.HasField("seat"):
            raise missing("seat")
        logged["seat"] = request.seat
        command = ReplaceSeat(seat=request.seat, bot=exact_bot(backend, request.bot.strip()))
        if request.player_id:
            command.player_id = logged["player_id"] = checked_player_id(request.player_id)

        async def decide_replacement(table: TableState | None) -> Commit:
            commit = decide(readable(call, table), SERVER, command, backend.clock.now())
            if command.player_id and not await backend.store.profiles.read(command.player_id):
                raise no_such_player()
            return commit

        fields = ReplaceSeat.DESCRIPTOR.full_name, command.seat, command.player_id, command.bot
        key = idempotency_key(SERVER, request.command_id, *fields)
        result = await backend.games.execute(game_id, decide_replacement, key)
    return await respond(backend, call, result, ReplaceSeatResponse())
