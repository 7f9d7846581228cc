"""gRPC-Web's text mode: with the official client in a browser, and byte by byte."""

import re
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path
from random import Random

import grpc
import pytest

from rapsheet.v1 import game_service_pb2 as pb
from tests.browser.conftest import browser, shares_the_browser  # noqa: F401
from tests.frontends.node import installed, needs_node
from tests.frontends.wire import GAMES, connection, frame, frames, post, refusal
from tests.support.api import play
from tests.support.observing import chain

TEXT = "application/grpc-web-text"
PACKAGE = Path(__file__).parent / "grpc-web"


def decoded(body):
    return b"".join(map(b64decode, re.findall(rb"[^=]+=*", body)))


@pytest.mark.slow
@needs_node
@shares_the_browser
async def test_the_official_client_watches_a_game_as_it_is_played(
    browser,  # noqa: F811
    start_server,
    connect,
):
    server = start_server("--allowed-origins", "*")
    api = connect(server)
    game_id, players = api.start_game()
    page = await browser.new_page()
    await page.goto(server.http_url.replace("127.0.0.1", "localhost") + "/livez")  # another origin
    with installed(PACKAGE):
        library = (PACKAGE / "node_modules/grpc-web/index.js").read_text()
    await page.add_script_tag(content=f"var exports = {{}}; (function () {{{library}\n}})();")
    await page.add_script_tag(path=PACKAGE / "client.js")

    def call(name, request, *more):
        return [server.http_url, GAMES + name, list(request.SerializeToString()), *more]

    await page.evaluate("c => watch(c)", call("WatchGame", pb.WatchGameRequest(game_id=game_id)))
    await page.wait_for_function("watched.messages.length > 0")
    for moves in range(1, 6):  # each arrives while the stream is open
        play(game_id, players, Random(moves), moves=1)
        await page.wait_for_function(f"watched.messages.length > {moves}")
    resign = pb.ResignRequest(command_id="resign", game_id=game_id)
    anonymous = await page.evaluate("c => unary(c)", call("Resign", resign, {}))
    login = {"authorization": f"Bearer {players[0].token}"}
    resigned = await page.evaluate("c => unary(c)", call("Resign", resign, login))
    await page.wait_for_function("watched.code !== null")

    watched = await page.evaluate("watched")
    messages = [pb.WatchGameResponse.FromString(bytes(each)) for each in watched["messages"]]
    assert chain(event for each in messages for event in each.events) == chain(api.events(game_id))
    assert watched["code"] == 0
    assert pb.ResignResponse.FromString(bytes(resigned)).game.result.reason == "resigned"
    assert anonymous["code"] == grpc.StatusCode.UNAUTHENTICATED.value[0]


@pytest.mark.parametrize("piece_size", [1, 3, 1000])
def test_a_body_may_be_padded_in_the_middle_and_split_anywhere(server, api, piece_size):
    game_id, _ = api.start_game()
    request = frame(pb.GetGameRequest(game_id=game_id).SerializeToString())
    text = b64encode(request[:5]) + b64encode(request[5:]) + b"\n"

    with closing(connection(server)) as http:
        pieces = (text[at : at + piece_size] for at in range(0, len(text), piece_size))
        http.request("POST", GAMES + "GetGame", pieces, {"content-type": f"{TEXT}+proto"})
        response = http.getresponse()
        answer, trailers = frames(decoded(response.read()))

    assert response.headers["content-type"] == f"{TEXT}+proto"
    assert pb.GetGameResponse.FromString(answer) == api.GetGame(game_id=game_id)
    assert trailers == b"grpc-status: 0\r\n"


def test_a_binary_request_may_ask_for_a_text_answer(server):
    response = post(
        server, GAMES + "GetServerInfo", frame(b""), "application/grpc-web", accept=TEXT
    )

    assert pb.GetServerInfoResponse.FromString(frames(decoded(response.body))[0]).game_types


@pytest.mark.parametrize("method", ["GetGame", "WatchGame"])
@pytest.mark.parametrize(
    ("body", "reason", "cause"),
    [
        (frame(b""), "MALFORMED", "base64"),
        (b"AAAAA", "MALFORMED", "base64"),
        (b"====", "MALFORMED", "base64"),
        (b64encode(frame(b"a" * 70_000)), "TOO_LARGE", "65536 bytes"),
    ],
    ids=["binary", "cut", "only padding", "large"],
)
def test_a_bad_body_is_told_its_cause(server, method, body, reason, cause):
    response = post(server, GAMES + method, body, TEXT)
    response.body = decoded(response.body)

    code, given, message = refusal(response)

    assert (code, given) == ("INVALID_ARGUMENT", reason)
    assert cause in message
