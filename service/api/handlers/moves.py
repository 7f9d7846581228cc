"""The calls of a player in a running game."""

from rapsheet.domain.messages import unpack_strictly
from rapsheet.domain.refusal import Stale
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.guards import require_playing
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import check_receipt, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.terms import exact_bot, timeout_millis
from rapsheet.service.api.validation import checked_game_id, missing
from rapsheet.service.api.writes import canonical_bytes, idempotency_key, player_command, respond
from rapsheet.service.games.repository import CommandResult
from rapsheet.service.locales import text
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1 import table_pb2 as commands


async def submit_move(call: Call, request: pb.SubmitMoveRequest) -> pb.SubmitMoveResponse:
    result = await make_move(call, request.game_id, request)
    return await respond(call, result, pb.SubmitMoveResponse())


async def resign(call: Call, request: pb.ResignRequest) -> pb.ResignResponse:
    return await player_command(call, request, commands.Resign(), pb.ResignResponse())


async def request_takeback(
    call: Call, request: pb.RequestTakebackRequest
) -> pb.RequestTakebackResponse:
    response = pb.RequestTakebackResponse()
    return await player_command(call, request, commands.RequestTakeback(), response)


async def answer_takeback(
    call: Call, request: pb.AnswerTakebackRequest
) -> pb.AnswerTakebackResponse:
    version, response = request.request_version, pb.AnswerTakebackResponse()
    answer = commands.AnswerTakeback(accept=request.accept, request_version=version)
    command = commands.GrantTakeback(request_version=version) if request.accept else answer
    # Stored fingerprints are those of `answer`.
    return await player_command(call, request, command, response, keyed_as=answer)


async def propose(call: Call, request: pb.ProposeRequest) -> pb.ProposeResponse:
    millis = timeout_millis(request.duration, "duration")
    command = commands.Propose(kind=request.kind, pause_millis=millis)
    return await player_command(call, request, command, pb.ProposeResponse())


async def answer_proposal(
    call: Call, request: pb.AnswerProposalRequest
) -> pb.AnswerProposalResponse:
    answer = commands.AnswerProposal(accept=request.accept, request_version=request.request_version)
    return await player_command(call, request, answer, pb.AnswerProposalResponse())


async def resume(call: Call, request: pb.ResumeRequest) -> pb.ResumeResponse:
    return await player_command(call, request, commands.Resume(), pb.ResumeResponse())


async def give_time(call: Call, request: pb.GiveTimeRequest) -> pb.GiveTimeResponse:
    if not request.HasField("seat"):
        raise missing("seat")
    command = commands.GiveTime(seat=request.seat, millis=timeout_millis(request.amount, "amount"))
    return await player_command(call, request, command, pb.GiveTimeResponse())


async def set_autopilot(call: Call, request: pb.SetAutopilotRequest) -> pb.SetAutopilotResponse:
    command = commands.SetAutopilot(bot=exact_bot(call.backend, request.bot.strip()))
    return await player_command(call, request, command, pb.SetAutopilotResponse())


async def make_move(call: Call, game_id: str, request: pb.SubmitMoveRequest) -> CommandResult:
    """Decides and stores a move, for SubmitMove and for Play."""
    player, packed, expected = call.require_player(), request.move, request.expected_version
    if not request.HasField("expected_version"):
        raise missing("expected_version")
    if not packed.type_url:
        raise missing("move")
    key = idempotency_key(player, request.command_id, canonical_bytes(packed), expected)

    async def decide_move(found: TableState | None) -> Commit:
        table = readable(call, found)
        move = unpack_strictly(packed, table.config.game_type.moves, "a move of this game")
        await check_receipt(call, table, expected, request.expected_hash)
        behind = expected != table.version
        if behind and not table.move_holds(require_playing(table, player), expected):
            message = text(
                "The game is at version {version}, not {expected}; look and move again.",
                version=table.version,
                expected=expected,
            )
            raise Stale("STALE_VERSION", message, expected=expected, version=table.version)
        return decide(table, player, move, call.backend.clock.now())

    return await call.execute(checked_game_id(game_id), decide_move, key)
