"""The calls by which a moderator, or the host of a table, acts against a player."""

from functools import partial

from rapsheet.domain.table.state import SERVER
from rapsheet.service.api.access import admin_action, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.handlers.admin import MAX_NOTE_LENGTH
from rapsheet.service.api.validation import checked_game_id, checked_player_id, missing, required
from rapsheet.service.api.writes import execute_command, player_command, respond
from rapsheet.service.core.errors import checked_text
from rapsheet.service.players.tokens import Scope
from rapsheet.v1 import admin_service_pb2 as pb
from rapsheet.v1.game_service_pb2 import KickPlayerRequest, KickPlayerResponse
from rapsheet.v1.table_pb2 import ForfeitSeat, KickPlayer


async def kick_player(call: Call, request: KickPlayerRequest) -> KickPlayerResponse:
    call.require_token()
    kick = KickPlayer(player_id=_player_named(request.player_id))
    if not call.identity.admin:
        return await player_command(call, request, kick, KickPlayerResponse())
    with admin_action(call, Scope.MODERATE, "KickPlayer", player_id=kick.player_id) as logged:
        logged["game_id"] = checked_game_id(request.game_id)
        result = await execute_command(call, SERVER, request, kick, partial(readable, call))
    return await respond(call, result, KickPlayerResponse())


async def forfeit_seat(call: Call, request: pb.ForfeitSeatRequest) -> pb.ForfeitSeatResponse:
    with admin_action(call, Scope.MODERATE, "ForfeitSeat") as logged:
        logged["game_id"] = checked_game_id(request.game_id)
        if not request.HasField("seat"):
            raise missing("seat")
        logged["seat"] = request.seat
        note = checked_text(request.note.strip(), "note", MAX_NOTE_LENGTH)
        forfeit = ForfeitSeat(seat=request.seat, note=note)
        result = await execute_command(call, SERVER, request, forfeit, partial(readable, call))
    return await respond(call, result, pb.ForfeitSeatResponse())


def _player_named(typed: str) -> str:
    return checked_player_id(required(typed, "player_id"))
