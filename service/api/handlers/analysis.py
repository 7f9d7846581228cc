"""The call that analyses a finished game."""

from rapsheet.service.api.access import load_readable
from rapsheet.service.api.call import Call
from rapsheet.v1 import game_service_pb2 as pb


async def get_analysis(call: Call, request: pb.GetAnalysisRequest) -> pb.GetAnalysisResponse:
    head = (await load_readable(call, request.game_id)).head
    analysis = await call.backend.analyses.get(head, call.quota_key, call.language)
    return pb.GetAnalysisResponse(analysis=analysis)
