"""Turns a failed call back into the `Refusal` that the server raised."""

from collections.abc import Mapping

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2

from rapsheet.domain.refusal import Refusal, Unavailable
from rapsheet.v1 import game_service_pb2

NO_ANSWER = "NO_ANSWER"
STATUS_DETAILS = "grpc-status-details-bin"
CODE_NAMES = {code.value[0]: code.name for code in grpc.StatusCode}
# Without an ErrorInfo these come from the transport. INTERNAL is a write that met a broken stream.
OUTCOME_UNKNOWN = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "INTERNAL"}


class ServerError(Refusal):
    """Any other failure: a bug in the server, or a server of some other kind."""

    code = "INTERNAL"


BY_CODE = {kind.code: kind for kind in Refusal.__subclasses__()}


def from_call(error: grpc.aio.AioRpcError, server: str) -> Refusal:
    code, details = error.code().name, error.details() or ""
    if info := _error_info(error):
        return _refusal(code, info.reason, details, info.metadata)
    if code in OUTCOME_UNKNOWN:
        return Unavailable(NO_ANSWER, f"No server answers at {server}.", details=details)
    if code == "UNIMPLEMENTED":
        details = f"The server at {server} lacks this call: it is older, or is not rapsheet."
    return _refusal(code, code, details, {})


def from_answer(refusal: game_service_pb2.Refusal) -> Refusal:
    """Converts a move's refusal on the `Play` stream, which comes as a message."""
    code = CODE_NAMES.get(refusal.code, "UNKNOWN")
    return _refusal(code, refusal.reason, refusal.message, refusal.metadata)


def _refusal(code: str, reason: str, message: str, metadata: Mapping[str, str]) -> Refusal:
    refusal = BY_CODE.get(code, ServerError)(reason, message)
    refusal.metadata.update(metadata)
    return refusal


def _error_info(error: grpc.aio.AioRpcError) -> error_details_pb2.ErrorInfo | None:
    info = error_details_pb2.ErrorInfo()
    trailers = dict(tuple(error.trailing_metadata() or ()))
    try:
        details = status_pb2.Status.FromString(trailers.get(STATUS_DETAILS, b"")).details
        return info if any(detail.Unpack(info) for detail in details) else None
    except DecodeError:
        return None
