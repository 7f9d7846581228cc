"""Each header that the server reads may come in every form that its standard allows."""

import gzip
import json
from contextlib import closing

import pytest

from tests.frontends.wire import CREATE_PLAYER, GAMES, connection, frame

JSON = ("Content-Type", "Application/JSON; charset=UTF-8")


def send(server, method, path, *lines, body=b""):
    with closing(connection(server)) as http:
        http.putrequest(method, path, skip_accept_encoding=True, skip_host="Host" in dict(lines))
        for line in (*lines, ("content-length", len(body))):
            http.putheader(*line)
        http.endheaders(body)
        response = http.getresponse()
        response.read()
        return response


@pytest.mark.parametrize(
    ("values", "zipped"),
    [
        (["GZip"], True),
        (["br", "gzip ; Q=0.5"], True),
        (["x-gzip"], True),
        (["*"], True),
        (["gzip;q=0"], False),
        (["*, gzip; q=0.000"], False),
        ([""], False),
    ],
)
def test_accept_encoding(server, values, zipped):
    lines = [("Accept-Encoding", value) for value in values]
    describe = GAMES + "DescribeGameType"

    page = send(server, "GET", "/", *lines)
    call = send(server, "POST", describe, JSON, *lines, body=b'{"gameType": "duel"}')

    assert [each.headers["content-encoding"] == "gzip" for each in (page, call)] == [zipped] * 2


@pytest.mark.parametrize("coding", ["GZIP", "x-gzip", "gzip ", "Identity", "gzip, identity"])
def test_content_encoding(server, coding):
    body = json.dumps({"displayName": "Red"}).encode()
    body = body if coding == "Identity" else gzip.compress(body)

    assert (
        send(server, "POST", CREATE_PLAYER, JSON, ("Content-Encoding", coding), body=body).status
        == 200
    )


@pytest.mark.parametrize(
    ("values", "text"),
    [
        (["text/plain", "Application/gRPC-Web-Text"], True),
        (["application/grpc-web-text;q=0"], False),
    ],
)
def test_accept(server, values, text):
    lines = [("content-type", "application/grpc-web"), *[("accept", value) for value in values]]

    response = send(server, "POST", GAMES + "GetServerInfo", *lines, body=frame(b""))

    assert ("-text" in response.headers["content-type"]) == text


def test_if_none_match_on_two_lines(server):
    tag = send(server, "GET", "/").headers["etag"]

    assert send(server, "GET", "/", ("if-none-match", '"a"'), ("if-none-match", tag)).status == 304


def test_a_host_with_capitals_and_its_default_port_is_the_pages_own(server):
    lines = ("Host", "Games.Example:80"), ("Origin", "http://games.example")

    assert send(server, "POST", GAMES + "GetServerInfo", JSON, *lines, body=b"{}").status == 200


def test_the_first_of_two_tokens_counts_on_grpc_too(api):
    player = api.guest()

    assert player.GetPlayer(headers=[("authorization", "Bearer x")]).player_id == player.player_id


def test_too_many_header_lines_are_refused(server):
    assert send(server, "GET", "/livez", *[("a", "b")] * 250).status == 200
    assert send(server, "GET", "/livez", *[("a", "b")] * 260).status == 431
