"""What the handlers that change a game share."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from google.protobuf.message import Message

from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.idempotency import idempotency_key
from rapsheet.service.api.responses import UpdateResponse, render_update
from rapsheet.service.api.validation import checked_game_id
from rapsheet.service.backend import Backend
from rapsheet.service.games.repository import CommandResult


class WriteRequest(Protocol):
    @property
    def command_id(self) -> str: ...
    @property
    def game_id(self) -> str: ...


class WriteResponse(UpdateResponse, Protocol):
    freshness_token: str


Response = TypeVar("Response", bound=WriteResponse)


async def execute_command(
    backend: Backend,
    actor: str,
    request: WriteRequest,
    command: Message,
    admit: Callable[[TableState | None], TableState],
) -> CommandResult:
    """Decides and stores a table command. `admit` refuses a caller who may not see the game."""

    async def decide_command(table: TableState | None) -> Commit:
        return decide(admit(table), actor, command, backend.clock.now())

    fields = [value for _, value in command.ListFields()]
    key = idempotency_key(actor, request.command_id, command.DESCRIPTOR.full_name, *fields)
    return await backend.games.execute(checked_game_id(request.game_id), decide_command, key)


async def player_command(
    backend: Backend, call: Call, request: WriteRequest, command: Message, response: Response
) -> Response:
    """Executes a command for the calling player, and fills in the response."""
    player = call.require_player()
    result = await execute_command(backend, player, request, command, partial(readable, call))
    return await respond(backend, call, result, response)


async def respond(
    backend: Backend, call: Call, result: CommandResult, response: Response
) -> Response:
    game, commit, response.freshness_token = result
    await render_update(backend, call, game, commit.after, commit.entries, response)
    if call.identity.admin:
        await backend.store.profiles.fill_subjects(response.game.seats)
    return response
