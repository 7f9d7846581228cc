"""What the handlers that change a game share."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from typing import Protocol, TypeVar

from google.protobuf import any_pb2, descriptor_pool
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from rapsheet.domain.chain import frame
from rapsheet.domain.refusal import RulesMissing
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.responses import encode_update
from rapsheet.service.api.validation import checked_game_id, required
from rapsheet.service.games.repository import CommandResult
from rapsheet.service.log.event_store import IdempotencyKey


def idempotency_key(scope: str, command_id: str, *body: bytes | str | int) -> IdempotencyKey:
    """`scope` names the caller, and `body` is every field that a retry must repeat."""
    key = sha256(frame(scope.encode(), required(command_id, "command_id").encode())).digest()
    parts = [part if isinstance(part, bytes) else str(part).encode() for part in body]
    return IdempotencyKey(key[:16], sha256(frame(key, *parts)).digest()[:8])


def canonical_bytes(packed: any_pb2.Any) -> bytes:
    """The same bytes for the same message, however the caller's library serialised it."""
    name, value = packed.type_url.rpartition("/")[2], packed.value
    with suppress(KeyError, DecodeError):
        value = _message_type(name).FromString(value).SerializeToString(deterministic=True)
    return frame(name.encode(), value)


@cache
def _message_type(name: str) -> type[Message]:
    return GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(name))


class WriteRequest(Protocol):
    @property
    def command_id(self) -> str: ...
    @property
    def game_id(self) -> str: ...


Response = TypeVar("Response", bound=Message)


async def execute_command(
    call: Call,
    actor: str,
    request: WriteRequest,
    command: Message,
    admit: Callable[[TableState | None], TableState],
    needs_rules: bool = True,
    keyed_as: Message | None = None,
) -> CommandResult:
    """Decides and stores a table command. `admit` refuses a caller who may not see the game."""

    async def decide_command(table: TableState | None) -> Commit:
        return decide(admit(table), actor, command, call.backend.clock.now())

    keyed = command if keyed_as is None else keyed_as
    fields = [value for _, value in keyed.ListFields()]
    key = idempotency_key(actor, request.command_id, keyed.DESCRIPTOR.full_name, *fields)
    game_id = checked_game_id(request.game_id)
    try:
        return await call.execute(game_id, decide_command, key)
    except RulesMissing:
        if needs_rules:
            raise
    return await call.backend.orphans.outlines.execute(game_id, decide_command, key, call.meter)


async def player_command(
    call: Call,
    request: WriteRequest,
    command: Message,
    response: Response,
    keyed_as: Message | None = None,
) -> Response:
    """Executes a command for the calling player, and fills in the response."""
    player = call.require_player()
    result = await execute_command(
        call, player, request, command, partial(readable, call), keyed_as=keyed_as
    )
    return await respond(call, result, response)


async def respond(call: Call, result: CommandResult, response: Response) -> Response:
    game, (_, entries, table), token = result
    response.MergeFromString(await encode_update(call, game, table, entries, type(response)))
    response.freshness_token = token  # type: ignore[attr-defined]
    return response
