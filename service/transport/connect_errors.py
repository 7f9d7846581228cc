"""A refusal as Connect and gRPC-Web carry it."""

import json
from base64 import b64encode
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from google.protobuf.json_format import MessageToDict
from protobuf import wkt
from starlette.responses import JSONResponse

from rapsheet.domain.messages import pack
from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.status import error_info

LONGEST_CAUSE = 400
# By a refusal's code, as the Connect protocol has them.
HTTP_STATUSES = {
    "INVALID_ARGUMENT": 400,
    "FAILED_PRECONDITION": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "ABORTED": 409,
    "ALREADY_EXISTS": 409,
    "RESOURCE_EXHAUSTED": 429,
    "INTERNAL": 500,
    "UNIMPLEMENTED": 501,
    "UNAVAILABLE": 503,
}


class Unimplemented(Refusal):
    code = "UNIMPLEMENTED"


class _Info(ErrorDetail):
    """An ErrorInfo. connectrpc shows `value` as the `debug` field, which a curl user can read."""

    def __init__(self, refusal: Refusal) -> None:
        info = error_info(refusal)
        packed = pack(info)
        super().__init__(wkt.Any(type_url=packed.type_url, value=packed.value))
        self.readable = MessageToDict(info)

    def value(self, *_: Any) -> Any:
        return wkt.Struct.from_json(json.dumps(self.readable))


def connect_error(refusal: Refusal) -> ConnectError:
    return ConnectError(Code[refusal.code], refusal.message, [_Info(refusal)])


def cause(error: Exception) -> str:
    """A library's error message, shortened and made printable: it may quote the caller's text."""
    text = " ".join(str(error)[:LONGEST_CAUSE].split())
    return "".join(char if char.isprintable() else "?" for char in text).rstrip(".")


def error_response(status: int, refusal: Refusal, **headers: str) -> JSONResponse:
    """A Connect error in JSON, for a request that connectrpc does not see."""
    info = _Info(refusal)
    value = b64encode(info.message_bytes).decode().rstrip("=")
    details = [{"type": info.type_name, "value": value, "debug": info.readable}]
    body = {"code": refusal.code.lower(), "message": refusal.message, "details": details}
    return JSONResponse(body, status, headers | {"x-content-type-options": "nosniff"})
