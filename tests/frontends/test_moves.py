"""A browser's move, by Connect."""

import json
from contextlib import closing

import pytest

from rapsheet.v1 import game_service_pb2 as pb
from tests.frontends.wire import GAMES, connection, post
from tests.support.api import next_move
from tests.support.observing import log_lines

SUBMIT_MOVE, BINARY = GAMES + "SubmitMove", "application/proto"


@pytest.fixture
def move(api):
    """A legal move's fields, and its player's header."""
    player, fields = next_move(*api.start_game())
    return fields, {"authorization": f"Bearer {player.token}"}


def encoded(fields):
    return pb.SubmitMoveRequest(**fields).SerializeToString()


@pytest.mark.parametrize("header", ["connect_timeout_ms", "connect_protocol_version"])
def test_a_bad_connect_header_is_refused(server, move, header):
    response = post(server, SUBMIT_MOVE, encoded(move[0]), BINARY, **move[1], **{header: "soon"})

    assert response.status == 400 and "soon" in json.loads(response.body)["message"]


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
