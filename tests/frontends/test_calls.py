"""Connect and gRPC-Web on the HTTP port."""

import gzip
import json
import socket
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from google.protobuf.json_format import Parse

from rapsheet.service.transport.codecs import LARGE_BYTES
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import game_service_pb2 as pb
from tests.frontends.wire import (
    CREATE_PLAYER,
    GAMES,
    connection,
    frame,
    frames,
    post,
    refusal,
    send,
)
from tests.support.api import play
from tests.support.observing import log_lines, metric
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually

JSON, BINARY = "application/json", "application/proto"
JSON_STREAM, BINARY_STREAM = "application/connect+json", "application/connect+proto"
GRPC_WEB = "application/grpc-web+proto"
GET_GAME, WATCH = GAMES + "GetGame", GAMES + "WatchGame"
LARGE = b'{"gameId": "%s"}' % (b"a" * 70_000)
BOMB = gzip.compress(b" " * 20_000_000)
GZIP = {"content_encoding": "gzip"}


@pytest.fixture(scope="module")
def server():
    """Of this module alone, so that its log and its count of watchers are these tests' doing."""
    with ServerProcess() as own:
        yield own


@pytest.fixture(autouse=True)
def no_error_is_logged(server):
    yield
    assert [line for line in log_lines(server) if line["level"] == "error"] == []


def watch(http, game_id):
    body = frame(json.dumps({"gameId": game_id}).encode())
    http.request("POST", WATCH, body, {"content-type": JSON_STREAM})
    return http.getresponse()


def test_json_may_begin_with_a_byte_order_mark(server):
    described = post(server, GAMES + "DescribeGameType", b'\xef\xbb\xbf{"gameType": "duel"}\r\n')

    assert json.loads(described.body)["gameType"] == "duel"


def test_a_large_answer_in_json_is_what_grpc_gives(server, api):
    game_id, players = api.start_game()
    play(game_id, players, Random(1), moves=40)
    installed_games()  # which imports the messages that the JSON names
    expected = api.ListEvents(game_id=game_id)
    assert expected.ByteSize() > LARGE_BYTES

    listed = post(server, GAMES + "ListEvents", {"gameId": game_id}).body
    with closing(connection(server)) as http:
        response = watch(http, game_id)
        watched = response.read(int.from_bytes(response.read(5)[1:]))

    assert Parse(listed, pb.ListEventsResponse()) == expected
    assert Parse(watched, pb.WatchGameResponse()) == next(api.WatchGame(game_id=game_id))


def test_every_protocol_gives_what_grpc_gives(server, api):
    game_id, players = api.start_game()
    mover = players[api.game(game_id).waiting_for[0]]
    request, expected = pb.GetGameRequest(game_id=game_id), mover.GetGame(game_id=game_id)
    data, login = request.SerializeToString(), {"authorization": f"Bearer {mover.token}"}

    binary = post(server, GET_GAME, data, BINARY, **login)
    web = post(server, GET_GAME, frame(data), GRPC_WEB, **login)
    text = post(server, GET_GAME, {"game_id": game_id}, JSON + "; charset=utf-8", **login)

    assert expected.game.legal_moves
    assert pb.GetGameResponse.FromString(binary.body) == expected
    assert pb.GetGameResponse.FromString(frames(web.body)[0]) == expected
    assert frames(web.body)[1] == b"grpc-status: 0\r\n"
    installed_games()  # which imports the types inside each Any
    assert Parse(text.body, pb.GetGameResponse()) == expected


@pytest.mark.parametrize("content_type", [BINARY_STREAM, GRPC_WEB])
def test_a_watch_gives_every_event_and_ends_with_the_game(server, api, content_type):
    game_id, players = api.start_game()
    play(game_id, players, Random(1), moves=5)
    players[0].Resign(game_id=game_id)
    request = pb.WatchGameRequest(game_id=game_id, after_version=2).SerializeToString()

    *messages, end = frames(post(server, WATCH, frame(request), content_type).body)

    events = [event for each in messages for event in pb.WatchGameResponse.FromString(each).events]
    assert events == api.events(game_id)[2:]
    assert end in (b"{}", b"grpc-status: 0\r\n")


@pytest.mark.parametrize(
    ("path", "body", "content_type"),
    [
        (GET_GAME, b"", JSON),
        (GET_GAME, b"", BINARY),
        (GET_GAME, frame(b""), GRPC_WEB),
        (WATCH, frame(b"{}"), JSON_STREAM),
        (WATCH, frame(b""), GRPC_WEB),
    ],
)
@pytest.mark.parametrize("token", ["Bearer wrong", b"Bearer \xff\xfe"])
def test_refusals_are_typed_in_every_protocol(server, path, body, content_type, token):
    missing = post(server, path, body, content_type)
    stranger = post(server, path, body, content_type, authorization=token)

    assert refusal(missing)[:2] == ("INVALID_ARGUMENT", "MISSING_FIELD")
    assert refusal(stranger)[:2] == ("UNAUTHENTICATED", "BAD_TOKEN")


BAD_REQUESTS = {
    "cut JSON": (GET_GAME, b'{"gameId":', JSON, {}, "MALFORMED", "Expecting value"),
    "no object": (GET_GAME, b"[]", JSON, {}, "MALFORMED", "not a JSON object"),
    "no UTF-8": (GET_GAME, b'{"gameId": "\xff"}', JSON, {}, "MALFORMED", "utf-8"),
    "deep JSON": (GET_GAME, b'{"a":' + b"[" * 60_000, JSON, {}, "MALFORMED", "recursion"),
    "unknown field": (GET_GAME, {"gameid": "a"}, JSON, {}, "MALFORMED", '"gameid"'),
    "unprintable field": (GET_GAME, {"\x1b" * 9000: 1}, JSON, {}, "MALFORMED", "???"),
    "half a character": (GET_GAME, {"\ud800": 1}, JSON, {}, "MALFORMED", "GetGameRequest"),
    "wrong type": (GET_GAME, {"atVersion": -1}, JSON, {}, "MALFORMED", "atVersion"),
    "unknown Any": (
        *(GAMES + "SubmitMove", {"move": {"@type": "x/no.Such"}}, JSON, {}),
        *("MALFORMED", "no.Such"),
    ),
    "no protobuf": (GET_GAME, b"\xff\xff", BINARY, {}, "MALFORMED", "GetGameRequest"),
    "no gzip": (GET_GAME, b"{}", JSON, GZIP, "MALFORMED", "decompress"),
    "no frame": (WATCH, b"", JSON_STREAM, {}, "MALFORMED", "zero messages"),
    "bare JSON": (WATCH, b'{"gameId": "a"}', JSON_STREAM, {}, "MALFORMED", "envelope"),
    "cut frame": (GET_GAME, frame(b"12345")[:-2], GRPC_WEB, {}, "MALFORMED", "promised 5"),
    "a form": (GET_GAME, b"a=b", "application/x-www-form-urlencoded", {}, "MALFORMED", JSON),
    "unary type": (WATCH, b"{}", JSON, {}, "MALFORMED", JSON_STREAM),
    "native gRPC": (GET_GAME, frame(b""), "application/grpc", {}, "MALFORMED", "port of its own"),
    "large": (GET_GAME, LARGE, JSON, {}, "TOO_LARGE", "65536 bytes"),
    "large frame": (WATCH, b"\0\xff\xff\xff\xff", GRPC_WEB, {}, "TOO_LARGE", "65536 bytes"),
    "bomb": (GET_GAME, BOMB, JSON, GZIP, "TOO_LARGE", "65536 bytes"),
    "framed bomb": (
        *(WATCH, frame(BOMB, flags=1), GRPC_WEB, {"grpc_encoding": "gzip"}),
        *("TOO_LARGE", "65536 bytes"),
    ),
}


@pytest.mark.parametrize("case", BAD_REQUESTS)
def test_a_bad_request_is_told_its_cause(server, case):
    path, body, content_type, headers, reason, cause = BAD_REQUESTS[case]

    code, given, message = refusal(post(server, path, body, content_type, **headers))

    assert (code, given) == ("INVALID_ARGUMENT", reason)
    assert cause in message
    assert message.isprintable() and len(message) < 600


@pytest.mark.parametrize(
    ("path", "body", "content_type", "header"),
    [
        (GET_GAME, b"{}", JSON, "content_encoding"),
        (WATCH, frame(b"{}", flags=1), JSON_STREAM, "connect_content_encoding"),
        (GET_GAME, frame(b"", flags=1), GRPC_WEB, "grpc_encoding"),
    ],
)
def test_an_unknown_compression_is_unimplemented(server, path, body, content_type, header):
    code, reason, message = refusal(post(server, path, body, content_type, **{header: "lzma"}))

    assert (code, reason) == ("UNIMPLEMENTED", "UNKNOWN_COMPRESSION")
    assert "lzma" in message and "gzip" in message


def test_an_unreadable_request_counts_as_a_refused_call(server):
    labels = {"method": "GetGame", "code": "INVALID_ARGUMENT"}
    before = metric(server, "rapsheet_calls_total", **labels)

    post(server, GET_GAME, b"{")

    assert metric(server, "rapsheet_calls_total", **labels) == before + 1


def test_a_huge_body_is_refused_before_it_has_all_come(server):
    response = post(server, GET_GAME, LARGE, content_length=str(10**10))

    assert refusal(response)[:2] == ("INVALID_ARGUMENT", "TOO_LARGE")


def test_compressed_calls_work_both_ways(server):
    body = gzip.compress(b'{"displayName": "Red"}')

    response = post(server, CREATE_PLAYER, body, accept_encoding="gzip", **GZIP)

    assert json.loads(gzip.decompress(response.body))["token"]


def test_of_binary_answers_only_reads_are_compressed(server):
    calls = (CREATE_PLAYER, b"\n\3Red"), (GAMES + "DescribeGameType", b"\n\4duel")

    answers = [post(server, *call, BINARY, accept_encoding="gzip") for call in calls]

    codings = [(each.status, each.headers["content-encoding"]) for each in answers]
    assert codings == [(200, "identity"), (200, "gzip")]


def test_what_is_no_call_is_told_so(server):
    assert refusal(post(server, GAMES + "Cheat", {}))[:2] == ("UNIMPLEMENTED", "NO_SUCH_CALL")
    assert send(server, "GET", GET_GAME).headers["allow"] == "POST"


@pytest.mark.parametrize("content_type", [JSON, BINARY_STREAM, GRPC_WEB])
def test_play_points_to_the_grpc_port(server, content_type):
    code, reason, message = refusal(post(server, GAMES + "Play", frame(b""), content_type))

    assert (code, reason) == ("UNIMPLEMENTED", "NEEDS_HTTP2")
    assert "WatchGame and SubmitMove" in message


def test_a_deadline_ends_a_watch(server, api):
    body = frame(json.dumps({"gameId": api.start_game()[0]}).encode())

    response = post(server, WATCH, body, JSON_STREAM, connect_timeout_ms="200")

    assert json.loads(frames(response.body)[-1])["error"]["code"] == "deadline_exceeded"
    assert metric(server, "rapsheet_watchers") == 0


def test_hanging_up_ends_a_watch_without_waiting_for_a_heartbeat(start_process, connect):
    server = start_process("--heartbeat", "3600")
    game_id, _ = connect(server).start_game()

    with closing(connection(server)) as http, watch(http, game_id) as response:
        assert response.read(1) == b"\0"
        assert metric(server, "rapsheet_watchers") == 1

    eventually(lambda: metric(server, "rapsheet_watchers") == 0)
    assert log_lines(server, '"level": "error"') == []


def test_a_stalled_reader_is_dropped_and_told_why(start_process, connect):
    server = start_process("--heartbeat", "0.002", "--write-timeout", "0.3")
    game_id, _ = connect(server).start_game()
    with closing(connection(server)) as http:
        # Small segments keep the kernel's buffers small, so that they fill quickly.
        http.sock = socket.socket()
        http.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        http.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        http.sock.connect((http.host, http.port))
        response = watch(http, game_id)

        eventually(lambda: metric(server, "rapsheet_dropped_watchers_total") == 1)
        eventually(lambda: metric(server, "rapsheet_watchers") == 0)
        ending = SimpleNamespace(headers=response.headers, body=response.read())

    assert refusal(ending)[:2] == ("UNAVAILABLE", "TOO_SLOW")
    assert log_lines(server, '"level": "error"') == []


def test_a_stopping_server_tells_its_watchers_to_resume(start_server, connect):
    server = start_server()
    with closing(connection(server)) as http:
        response = watch(http, connect(server).start_game()[0])
        server.stop()
        ending = SimpleNamespace(headers=response.headers, body=response.read())

    assert refusal(ending)[:2] == ("UNAVAILABLE", "SHUTTING_DOWN")
