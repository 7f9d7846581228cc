"""The calls that ask for a takeback, and answer one."""

from rapsheet.service.api.call import Call
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.writes import player_command
from rapsheet.service.backend import Backend
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.table_pb2 import AnswerTakeback, RequestTakeback


@rpc("RequestTakeback")
async def request_takeback(
    backend: Backend, call: Call, request: pb.RequestTakebackRequest
) -> pb.RequestTakebackResponse:
    response = pb.RequestTakebackResponse()
    return await player_command(backend, call, request, RequestTakeback(), response)


@rpc("AnswerTakeback")
async def answer_takeback(
    backend: Backend, call: Call, request: pb.AnswerTakebackRequest
) -> pb.AnswerTakebackResponse:
    answer = AnswerTakeback(accept=request.accept, request_version=request.request_version)
    return await player_command(backend, call, request, answer, pb.AnswerTakebackResponse())
