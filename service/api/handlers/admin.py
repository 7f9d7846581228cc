"""The calls by which an admin moderates a game."""

from functools import partial

from rapsheet.domain.table.state import SERVER
from rapsheet.service.api.access import readable
from rapsheet.service.api.admin_log import admin_action
from rapsheet.service.api.call import Call
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.validation import checked_game_id, checked_text
from rapsheet.service.api.writes import execute_command, respond
from rapsheet.service.backend import Backend
from rapsheet.service.players.scopes import Scope
from rapsheet.v1 import admin_service_pb2 as pb
from rapsheet.v1.table_pb2 import Void

MAX_NOTE_LENGTH = 200


@rpc("VoidGame")
async def void_game(
    backend: Backend, call: Call, request: pb.VoidGameRequest
) -> pb.VoidGameResponse:
    call.require_admin()
    with admin_action(call, Scope.MODERATE, "VoidGame", game_id=checked_game_id(request.game_id)):
        void = Void(note=checked_text(request.note, "note", MAX_NOTE_LENGTH))
        result = await execute_command(backend, SERVER, request, void, partial(readable, call))
    return await respond(backend, call, result, pb.VoidGameResponse())
