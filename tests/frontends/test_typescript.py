"""The packed TypeScript client, installed in a project of its own and run by Node."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rapsheet.client import Client
from tests.frontends.guide import shell
from tests.frontends.node import TYPESCRIPT, installed, needs_node, run
from tests.support.observing import metric
from tests.support.plugins import with_gavel, with_pig
from tests.support.site import Site, signed
from tests.support.waiting import eventually

pytestmark = [needs_node, pytest.mark.slow]


def addresses(server):
    return {"HTTP_URL": server.http_url, "GRPC_ADDRESS": server.address}


@pytest.fixture
def against_node(scripts, stack):
    """Plays a game from Python against Node, and checks that both saw the same."""

    def play(server, transport, game_type, options=None, midway=lambda: None):
        client, random = stack.enter_context(Client(server.address)), Random(1)
        client.create_player("Blue")
        game_id = client.join_game(client.create_game(game_type, 2, options=options).id).id
        pool = stack.enter_context(ThreadPoolExecutor())
        command = "node", "opponent.mjs", transport, game_id
        node = pool.submit(run, *command, cwd=scripts, env=addresses(server))
        with client.play(game_id) as table:
            for number, turn in enumerate(table.turns()):
                if number == 5:
                    midway()
                table.move(random.choice(turn.legal_moves))
        seen = json.loads(node.result())
        assert seen["result"] == table.game.result.description
        assert seen["hashes"] == [event.hash.hex() for event in client.list_events(game_id)]
        return seen

    return play


def test_node_over_native_grpc_and_python_finish_a_game(server, against_node):
    seen = against_node(server, "gRPC", "duel")

    assert "rapsheet.games.duel.v1.BusinessScored" in seen["types"]


@pytest.mark.parametrize("transport", ["gRPC", "Connect, binary"])
def test_a_game_goes_on_after_the_server_is_killed(start_process, against_node, transport):
    server = start_process()

    seen = against_node(server, transport, "duel", midway=lambda: (server.kill(), server.start()))

    assert "NO_ANSWER" in seen["reasons"]


def test_a_plug_in_game_is_unpacked_with_the_servers_descriptors(
    start_process, against_node, tmp_path
):
    server = start_process(env=with_pig(tmp_path))

    seen = against_node(server, "gRPC-Web", "pig", {"goal": 20})

    assert "rapsheet_pig.DieRolled" in seen["types"]


def test_the_client_over_every_transport(start_process, scripts):
    server = start_process("--heartbeat", "0.1")

    report = run("node", "--test-reporter=tap", "client.mjs", cwd=scripts, env=addresses(server))

    assert "# fail 0\n" in report and "# pass 0\n" not in report
    eventually(lambda: metric(server, "rapsheet_watchers") == 0)


def test_a_watch_carries_on_with_a_renewed_token(start_process, scripts):
    server = start_process("--heartbeat", "0.1", "--token-lifetime", "5")

    printed = run("node", "renewal.mjs", cwd=scripts, env=addresses(server))

    assert printed == "renewed, then expired\n"


def test_a_sites_backend(scripts, stack):
    site = Site(stack)
    tokens = {"ADMIN_TOKEN": site.admin.token, "USER_TOKEN": signed("user-1", name="Red")}
    env = addresses(site.server) | tokens

    report = run("node", "--test-reporter=tap", "backend.mjs", cwd=scripts, env=env)

    assert "# fail 0\n" in report and "# pass 0\n" not in report


def test_clocks_takebacks_rematches_and_simultaneous_moves(start_process, scripts, tmp_path):
    server = start_process(env=with_gavel(tmp_path))

    report = run("node", "--test-reporter=tap", "table.mjs", cwd=scripts, env=addresses(server))

    assert "# fail 0\n" in report and "# pass 0\n" not in report


def test_a_busy_server_is_waited_for(start_process, scripts):
    server = start_process("--call-rate", "4", "--max-open-games", "1")

    report = run("node", "--test-reporter=tap", "busy.mjs", cwd=scripts, env=addresses(server))

    assert "# fail 0\n" in report and "# pass 0\n" not in report


def test_the_generated_code_is_current(tmp_path):
    with installed(TYPESCRIPT):
        shell(f"npm run generate -- --output '{tmp_path}'", TYPESCRIPT)

    run("diff", "-r", tmp_path / "src" / "gen", TYPESCRIPT / "src" / "gen", cwd=tmp_path)
