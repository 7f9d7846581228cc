"""The examples of the guides, run as they are printed."""

import json
import re
import sys
from pathlib import Path

import pytest

from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED
from tests.frontends.guide import BLOCKS, EXAMPLES, example, serve_options, shell
from tests.frontends.node import needs_node, run
from tests.frontends.wire import frames
from tests.support.api import refused
from tests.support.commands import output_of
from tests.support.observing import log_lines


def newest_game(server, api):
    """The game that an example has just played: the tests of one process take turns."""
    return api.game(log_lines(server, '"CreateGame"')[-1]["game_id"])


def assert_played_out(game, printed):
    assert game.status == GAME_STATUS_FINISHED
    assert game.result.reason not in ("resigned", "expired")
    assert game.result.description in printed


def test_every_example_has_a_test():
    tests = "".join(path.read_text() for path in Path(__file__).parents[1].glob("*/*.py"))

    assert len({name for _, name in BLOCKS}) == len(BLOCKS)
    assert [name for name in EXAMPLES if f'"{name}"' not in tests] == []


def test_python(server, api, tmp_path):
    printed = run(sys.executable, "-c", example("play.py", server), cwd=tmp_path)

    assert_played_out(newest_game(server, api), printed)
    output_of("verify", "game.jsonl", cwd=tmp_path)


@pytest.mark.slow
@needs_node
@pytest.mark.parametrize("native", [False, True])
def test_typescript(server, api, project, native):
    program = example("play.mts", server)
    if native:
        program = re.sub(r".*createConnectTransport.*\n", "", program)
        program = example("grpc.mts", server) + program
    (project / "play.mts").write_text(program)

    printed = shell(example("run.sh"), project)

    assert_played_out(newest_game(server, api), printed)
    assert "Round 3: " in printed


@pytest.mark.slow
def test_curl(server, api, tmp_path):
    watch = example("curl-watch.sh", server).rstrip() + " > watched"

    printed = shell(example("curl.sh", server) + watch, tmp_path, "jq")

    game = newest_game(server, api)
    assert_played_out(game, printed)
    *messages, end = map(json.loads, frames((tmp_path / "watched").read_bytes()))
    assert (sum(len(each["events"]) for each in messages), end) == (game.version, {})


@pytest.mark.slow
def test_grpcurl(server, api, tmp_path):
    script = example("grpcurl.sh", server)

    played, _, watched = shell(script, tmp_path, "grpcurl").partition("is a message")

    assert_played_out(newest_game(server, api), played)
    assert '"@type": "type.googleapis.com/rapsheet.games.duel.v1.DiceRolled"' in watched
    assert "@error" not in watched


@pytest.mark.slow
def test_another_language(server, tmp_path):
    script = example("generate.sh") + example("generate-game.sh", server)

    shell(script, tmp_path, "jq", "grpc_csharp_plugin")

    assert "class GameServiceClient" in (tmp_path / "gen" / "GameServiceGrpc.cs").read_text()
    assert "class View" in (tmp_path / "gen" / "Chase.cs").read_text()


def test_your_own_sign_in(start_server, connect, tmp_path):
    server = start_server(*serve_options("issuer.sh", tmp_path))
    sign_in = sys.executable, "-c", example("sign_in.py", server)

    first, second = run(*sign_in, cwd=tmp_path), run(*sign_in, cwd=tmp_path)

    assert re.fullmatch(r"[0-9a-f]{20} Red\n", first)
    assert second == first
    with refused("PERMISSION_DENIED", "GUESTS_DISABLED"):
        connect(server).guest()
