"""Limits on a connection, on both ports: time, header size and open files."""

import json
import re
import resource
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import grpc
import jwt
import psutil
import pytest

from rapsheet.v1.game_service_pb2 import WatchGameRequest
from tests.frontends.wire import CREATE_PLAYER, GAMES, connection, frame, frames, post
from tests.support.certificates import write_certificate
from tests.support.observing import log_lines

pytestmark = pytest.mark.slow

GET_PLAYER = "/rapsheet.v1.PlayerService/GetPlayer"
PROBE = b"GET /livez HTTP/1.1\r\nhost: a\r\n\r\n"
POST = b"POST %s HTTP/1.1\r\nhost: a\r\ncontent-type: application/json\r\n" % CREATE_PLAYER.encode()
HALF_A_BODY = POST + b'content-length: 100\r\n\r\n{"displayName"'
HTTP2_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HTTP2_SETTINGS = b"\0\0\0\4\0\0\0\0\0" + b"\0\0\0\4\1\0\0\0\0"  # ours, and an ack of the server's
HALF_A_TLS_HELLO = b"\x16\x03\x01\x02\x00\x01"
ISSUER_SECRET = "a secret that is long enough for HS256"


def dial(address):
    host, _, port = address.rpartition("/")[2].rpartition(":")
    return socket.create_connection((host, int(port)), timeout=60)


def read_to_end(client):
    received = b""
    with suppress(ConnectionError, ssl.SSLError):
        while data := client.recv(65536):
            received += data
    return received


def stall(address, sent, tls=None, drip=b""):
    """Sends that, and then at most a `drip` a second. Gives what came, or None after a minute."""
    client, received = dial(address), b""
    with tls.wrap_socket(client, server_hostname="127.0.0.1") if tls else client as client:
        client.sendall(sent)
        client.settimeout(1)
        give_up = time.monotonic() + 60
        while time.monotonic() < give_up:
            try:
                if not (data := client.recv(65536)):
                    return received
                received += data
            except TimeoutError:
                with suppress(OSError):
                    client.sendall(drip)
            except (ConnectionError, ssl.SSLError):
                return received
    return None


def test_stalled_connections_are_closed_and_healthy_ones_are_not(
    start_process, connect, stack, tmp_path
):
    """One test for all cases, since each has to wait for the real limit."""
    cert, key = write_certificate(tmp_path)
    plain, secure = start_process(), start_process("--tls-cert", cert, "--tls-key", key)
    tls = ssl.create_default_context(cafile=cert)
    game_id, players = connect(plain).start_game()

    pooled, watching = (stack.enter_context(closing(connection(plain))) for _ in range(2))
    pooled.request("GET", "/livez")
    pooled.getresponse().read()
    request = frame(WatchGameRequest(game_id=game_id).SerializeToString())
    headers = {"content-type": "application/connect+proto"}
    watching.request("POST", GAMES + "WatchGame", request, headers)
    http_watch, grpc_watch = watching.getresponse(), players[0].WatchGame(game_id=game_id)

    cases = {
        "nothing": (plain.http_url, b""),
        "blank lines": (plain.http_url, b"", None, b"\r\n"),
        "half a header": (plain.http_url, POST),
        "an endless header": (plain.http_url, POST + b"x: ", None, b"x"),
        "half a body": (plain.http_url, HALF_A_BODY),
        "an endless body": (plain.http_url, HALF_A_BODY, None, b" "),
        "half a second request": (plain.http_url, PROBE + POST),
        "half a refused body": (plain.http_url, HALF_A_BODY.replace(b"Create", b"No")),
        "no TLS hello": (secure.http_url, b""),
        "half a TLS hello": (secure.http_url, HALF_A_TLS_HELLO),
        "half a header over TLS": (secure.http_url, POST, tls),
        "gRPC: nothing": (plain.address, b""),
        "gRPC: half a preface": (plain.address, HTTP2_PREFACE[:10]),
        "gRPC: silence after the preface": (plain.address, HTTP2_PREFACE + HTTP2_SETTINGS),
        "gRPC: half a TLS hello": (secure.address, HALF_A_TLS_HELLO),
    }
    with ThreadPoolExecutor(len(cases)) as pool:
        received = dict(zip(cases, pool.map(lambda c: stall(*c), cases.values()), strict=True))

    assert [case for case in cases if received[case] is None] == []
    assert re.findall(rb"HTTP/1.1 (\d+)", received["half a body"]) == [b"408"]
    assert re.findall(rb"HTTP/1.1 (\d+)", received["half a second request"]) == [b"200", b"408"]
    assert re.findall(rb"HTTP/1.1 (\d+)", received["half a refused body"]) == [b"404"]
    assert log_lines(plain, "Closed an HTTP connection")
    assert log_lines(plain, '"level": "error"') + log_lines(secure, '"level": "error"') == []

    pooled.request("GET", "/livez")
    assert pooled.getresponse().status == 200
    players[0].Resign(game_id=game_id)
    assert frames(http_watch.read())[-1] == b"{}"
    assert [*grpc_watch][-1].game.result.reason == "resigned"


def token_of_length(length):
    claims = {"iss": "issuer", "aud": "rapsheet", "sub": "user", "exp": 2**32, "name": "Red"}
    tokens = (
        jwt.encode(claims | {"groups": "g" * size}, ISSUER_SECRET)
        for size in range(length * 3 // 4, 0, -1)
    )
    return next(token for token in tokens if len(token) <= length)


@pytest.mark.parametrize("length", [8192, 16_384])
def test_a_long_token_always_works_on_both_ports(start_server, connect, length):
    server = start_server(
        *("--issuer", "issuer", "--issuer-audience", "rapsheet"),
        *("--issuer-algorithm", "HS256", "--issuer-key", ISSUER_SECRET),
    )
    token = token_of_length(length)
    user = connect(server).with_token(token)
    others = [("x-padding", "p" * 9000)]

    names = {user.GetPlayer(headers=others).display_name for _ in range(200)}
    over_http = post(server, GET_PLAYER, {}, authorization=f"Bearer {token}", cookie="c" * 8000)

    assert names == {json.loads(over_http.body)["displayName"]} == {"Red"}


@pytest.mark.parametrize(
    "head",
    [
        POST + b"x: " + b"x" * 70_000,
        POST + b"x: x\r\n" * 12_000 + b"\r\n",
        b"GET /" + b"x" * 70_000,
        POST + b"transfer-encoding: chunked\r\n\r\n1\r\n{\r\n0\r\nx: " + b"x" * 75_000,
    ],
    ids=["one header", "many headers", "path", "trailer"],
)
def test_http_headers_are_bounded(server, head):
    with dial(server.http_url) as client:
        with suppress(ConnectionError):
            client.sendall(head)

        assert read_to_end(client).startswith(b"HTTP/1.1 431 ")


def test_grpc_metadata_is_bounded(api):
    with pytest.raises(grpc.RpcError) as caught:
        api.GetServerInfo(headers=[("x", "x" * 70_000)])

    assert caught.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


@pytest.mark.parametrize("sent", [b"nonsense\r\n\r\n", b"CONNECT a:1 HTTP/1.1\r\n\r\n"])
def test_what_is_no_request_is_refused(server, sent):
    with dial(server.http_url) as client:
        client.sendall(sent)

        assert read_to_end(client).startswith(b"HTTP/1.1 400 ")


def test_an_offer_to_upgrade_is_ignored_and_the_body_is_read(server):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": ""}
    headers = {"content-type": "application/json", **offer}

    with closing(connection(server)) as http:
        for _ in range(2):
            http.request("POST", CREATE_PLAYER, b'{"displayName": "Red"}', headers)

            assert json.loads(http.getresponse().read())["token"]


@pytest.mark.skipif(sys.platform != "linux", reason="psutil reads a limit only on Linux")
@pytest.mark.parametrize(("max_streams", "warned"), [(450, False), (451, True)])
def test_the_open_file_limit_is_raised_with_a_warning_if_it_is_too_low(
    tmp_path, max_streams, warned
):
    limited = 'ulimit -Sn 256 && ulimit -Hn 900 && exec "$@"'
    options = "--port", "0", "--http-port", "0", "--max-streams", str(max_streams)
    command = "sh", "-c", limited, "sh", sys.executable, "-m", "rapsheet", "serve", *options

    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            printed = ""
            while "Serving." not in printed and (line := process.stderr.readline()):
                printed += line
            limits = psutil.Process(process.pid).rlimit(resource.RLIMIT_NOFILE)
        finally:
            process.terminate()
            process.communicate()

    assert limits == (900, 900)
    assert ("below --max-streams" in printed) == warned
