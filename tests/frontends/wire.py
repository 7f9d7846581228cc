"""Connect and gRPC-Web byte by byte, so that a test can also send what no client would."""

import json
import struct
from base64 import b64decode
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

from google.rpc import code_pb2
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status

CREATE_PLAYER = "/rapsheet.v1.PlayerService/CreatePlayer"
GAMES = "/rapsheet.v1.GameService/"


def connection(server):
    return HTTPConnection(server.http_url.removeprefix("http://"), timeout=60)


def send(server, method, path, body=None, **headers):
    with closing(connection(server)) as http:
        http.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = http.getresponse()
        return SimpleNamespace(
            status=response.status, headers=response.headers, body=response.read()
        )


def post(server, path, body, content_type="application/json", **headers):
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    return send(server, "POST", path, body, content_type=content_type, **headers)


def frame(data, flags=0):
    return struct.pack(">BI", flags, len(data)) + data


def frames(body):
    found = []
    while body:
        end = 5 + int.from_bytes(body[1:5])
        found.append(body[5:end])
        body = body[end:]
    return found


def refusal(response):
    """Code, reason and message, whichever protocol carried them."""
    content_type = response.headers["content-type"]
    if "grpc-web" in content_type:
        lines = frames(response.body)[-1].decode().splitlines()
        trailers = dict(line.split(": ", 1) for line in lines)
        status = Status.FromString(b64decode(trailers["grpc-status-details-bin"] + "=="))
        assert int(trailers["grpc-status"]) == status.code
        reason = ErrorInfo.FromString(status.details[0].value).reason
        return code_pb2.Code.Name(status.code), reason, status.message
    streamed = "connect+" in content_type
    error = (
        json.loads(frames(response.body)[-1])["error"] if streamed else json.loads(response.body)
    )
    [detail] = error["details"]
    reason = ErrorInfo.FromString(b64decode(detail["value"] + "==")).reason
    assert (detail["type"], detail["debug"]["reason"]) == ("google.rpc.ErrorInfo", reason)
    return error["code"].upper(), reason, error["message"]
