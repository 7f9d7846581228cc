import subprocess
import sys
from http.client import HTTPConnection
from itertools import islice

import pytest

from rapsheet.client import Client
from rapsheet.client.local import LocalServer, ServerFailed
from rapsheet.testing import LocalGame
from tests.dev.running import dev
from tests.support.commands import rapsheet


def status(server, path="/", method="GET", **headers):
    connection = HTTPConnection(server.http_url.removeprefix("http://"))
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        return response.status


def opening(client):
    """The ids and the positions of a game against a bot, with a few moves."""
    player, game = client.create_player("Red"), client.create_game("duel", 2)
    client.join_game(game.id)
    client.add_bot(game.id, "greedy")
    with client.play(game.id) as table:
        views = []
        for turn in islice(table.turns(), 8):
            views.append(turn.view)
            table.move(turn.legal_moves[0])
    return player.player_id, game.id, views


@pytest.mark.slow
def test_a_seed_repeats_ids_dice_and_bots_and_no_id_comes_twice():
    runs = []
    for seed in -7, -7, 0:
        with LocalServer(seed=seed) as server, Client(server.address) as client:
            runs.append(opening(client))
            assert (status(server), status(server, Host="games.example")) == (200, 403)
            if seed == 0:
                server.kill()
                server.start()
                runs.append(opening(client))

    assert runs[0] == runs[1]
    assert len({each for run in runs for each in run[:2]}) == 6


@pytest.mark.slow
@pytest.mark.parametrize("options", [("--host", "0.0.0.0"), ("--workers", "2")])
def test_a_server_with_a_seed_is_for_this_machine_alone(options):
    with pytest.raises(ServerFailed, match=f"leave.* {options[0]}"), LocalServer(*options, seed=1):
        pass


@pytest.mark.slow
def test_serve_has_nothing_of_dev(server):
    imports = "import sys, rapsheet.service.commands.serve; print(*sys.modules)"

    assert "service.dev" not in subprocess.check_output([sys.executable, "-c", imports], text=True)
    assert [status(server, f"/dev/{name}") for name in ("state", "dev.js")] == [404, 404]
    assert "No such option" in rapsheet("serve", "--seed", 1).stderr


@pytest.mark.slow
def test_dev_loads_an_export_and_answers_only_its_own_page(tmp_path):
    game, path = LocalGame("duel"), tmp_path / "bug.jsonl"
    game.play_out()
    game.export(path)
    there = LocalGame.from_export(path, at=40)
    site = {"RAPSHEET_DATA_DIR": tmp_path / "site", "RAPSHEET_GUESTS": "false"}

    with dev(tmp_path, "--from", path, "--at", 40, env=site) as server:
        assert status(server, "/dev/state") == 200
        with Client(server.address) as client:
            client.create_player("Red")
            assert client.get_game(game.table.id).head_hash == there.table.head_hash
        assert status(server, "/dev/state", Host="games.example") == 403
        assert status(server, "/dev/undo", "POST", Origin="http://localhost:1") == 403

    assert list(tmp_path.iterdir()) == [path]
