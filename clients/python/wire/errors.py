"""Turns a failed call back into the `Refusal` that the server raised."""

from collections.abc import Mapping
from contextlib import suppress
from typing import cast

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from rapsheet.client.locales import text
from rapsheet.client.wire.pasted import Address
from rapsheet.domain.phrases import either, joined
from rapsheet.domain.refusal import Refusal, Unavailable
from rapsheet.v1 import game_service_pb2

NO_ANSWER = "NO_ANSWER"
CODE_NAMES = {code.value[0]: code.name for code in grpc.StatusCode}
# Without an ErrorInfo, these come from the transport. INTERNAL means a write to a broken stream.
OUTCOME_UNKNOWN = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "INTERNAL"}


class ServerError(Refusal):
    """Any other failure: a bug in the server, or a server of some other kind."""

    code = "INTERNAL"


BY_CODE = {kind.code: kind for kind in Refusal.__subclasses__()}


def from_call(error: grpc.aio.AioRpcError, addresses: list[Address], tried: Address) -> Refusal:
    code, details = error.code().name, error.details() or ""
    if info := _error_info(error):
        return _refusal(code, info.reason, details, info.metadata)
    if code in OUTCOME_UNKNOWN:
        return no_answer(addresses, tried, details)
    if code == "UNIMPLEMENTED":
        details = text("The server at {address} lacks this call. Is it rapsheet?", address=tried)
    return _refusal(code, code, details, {})


def no_answer(addresses: list[Address], tried: Address, details: str = "") -> Unavailable:
    """The error for a call that reached no server. It names a mistake in the address last tried."""
    message = text("No server answers at {address}.", address=either(addresses))
    if mistake := _address_mistake(tried, details):
        return Unavailable(
            NO_ANSWER, joined(" ", [message, mistake]), details=details, mistake=mistake
        )
    return Unavailable(NO_ANSWER, message, details=details)


def _address_mistake(address: Address, details: str) -> str:
    """What gRPC's error text shows to be wrong with the address, if anything."""
    if "http1.x server" in details:
        return text(
            "{address} is an HTTP port, as of the web table; give the gRPC port (usually 50051).",
            address=address,
        )
    if "WRONG_VERSION_NUMBER" in details:
        return text("{address} does not speak TLS; connect without it.", address=address.target)
    if "CERTIFICATE_VERIFY_FAILED" in details:
        return text("The certificate of {address} is not trusted.", address=address.target)
    if address.lacks_port:
        return text(
            "{address} names no port, so 443 was tried; the gRPC port is usually 50051.",
            address=address,
        )
    return ""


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
    with suppress(DecodeError, ValueError):  # the details are damaged, or contradict the status
        status = rpc_status.from_call(cast(grpc.Call, error))
        if status and any(detail.Unpack(info) for detail in status.details):
            return info
    return None
