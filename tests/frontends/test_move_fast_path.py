"""A browser's move skips connectrpc, and must get the answer that connectrpc would give."""

import gzip
import json
from contextlib import closing

import pytest
from connectrpc._protocol import ConnectWireError
from connectrpc.code import Code

from rapsheet.domain.refusal import Refusal
from rapsheet.service.transport.connect_errors import HTTP_STATUSES
from rapsheet.v1 import game_service_pb2 as pb
from tests.frontends.wire import GAMES, connection, post, refusal
from tests.support.api import next_move
from tests.support.observing import log_lines

SUBMIT_MOVE, BINARY = GAMES + "SubmitMove", "application/proto"
BY_CONNECTRPC = {"content_encoding": "identity"}


@pytest.fixture
def move(api):
    """A legal move's fields, and its player's header."""
    player, fields = next_move(*api.start_game())
    return fields, {"authorization": f"Bearer {player.token}"}


def encoded(fields):
    return pb.SubmitMoveRequest(**fields).SerializeToString()


def test_a_move_has_the_same_answer_either_way_but_is_not_compressed(server, move):
    fields, token = move
    headers = token | {"accept_encoding": "gzip", "connect_timeout_ms": "60000"}

    fast = post(server, SUBMIT_MOVE, encoded(fields), BINARY, **headers)
    repeated = post(server, SUBMIT_MOVE, encoded(fields), BINARY, **headers, **BY_CONNECTRPC)

    answer = pb.SubmitMoveResponse.FromString(fast.body)
    other = pb.SubmitMoveResponse.FromString(gzip.decompress(repeated.body))
    assert answer.game.version > fields["expected_version"]
    assert (answer.game, answer.events) == (other.game, other.events)
    for name in "content-type", "x-content-type-options":
        assert fast.headers[name] == repeated.headers[name]


@pytest.mark.parametrize(
    ("reason", "changed", "headers"),
    [
        ("STALE_VERSION", {"expected_version": 1}, {}),
        ("STALE_VERSION", {"expected_version": 1}, {"rapsheet_language": "de"}),
        ("GAME_NOT_FOUND", {"game_id": "0" * 20}, {}),
        ("BAD_TOKEN", {}, {"authorization": "Bearer é"}),
        ("TOO_LARGE", {"command_id": "x" * 70_000}, {}),
    ],
)
def test_a_refusal_is_the_same_either_way(server, move, reason, changed, headers):
    body, headers = encoded(move[0] | changed), move[1] | headers

    fast = post(server, SUBMIT_MOVE, body, BINARY, **headers)
    other = post(server, SUBMIT_MOVE, body, BINARY, **headers, **BY_CONNECTRPC)

    assert refusal(fast)[1] == reason
    assert (fast.status, refusal(fast)) == (other.status, refusal(other))
    assert (
        json.loads(fast.body)["details"][0]["debug"]
        == (json.loads(other.body)["details"][0]["debug"])
    )


@pytest.mark.parametrize("header", ["connect_timeout_ms", "connect_protocol_version"])
def test_a_bad_connect_header_is_refused(server, move, header):
    response = post(server, SUBMIT_MOVE, encoded(move[0]), BINARY, **move[1], **{header: "soon"})

    assert response.status == 400 and "soon" in json.loads(response.body)["message"]


def test_every_refusal_has_the_status_that_connectrpc_gives_it():
    codes = {kind.code for kind in Refusal.__subclasses__()}
    errors = {code: ConnectWireError(Code[code], "", ()) for code in codes}

    assert {code: error.to_http_status().code for code, error in errors.items()} == HTTP_STATUSES


def test_a_move_counts_only_once_all_of_it_has_come(start_server, connect):
    server = start_server()
    player, fields = next_move(*connect(server).start_game())
    body = encoded(fields)
    headers = {"authorization": f"Bearer {player.token}", "content-type": BINARY}

    with closing(connection(server)) as http:
        other = encoded(fields | {"command_id": "cut short"})
        http.request("POST", SUBMIT_MOVE, other, headers | {"content-length": len(other) + 1})
    with closing(connection(server)) as http:
        http.request("POST", SUBMIT_MOVE, body[:9], headers | {"content-length": len(body)})
        assert player.game(fields["game_id"]).version == fields["expected_version"]
        http.send(body[9:])
        assert http.getresponse().status == 200

    assert log_lines(server, '"level": "error"') == []
