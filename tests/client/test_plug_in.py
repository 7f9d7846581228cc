"""The example game, installed as a package of its own for a server, and not for its clients."""

import json
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.client.games import against_a_bot
from tests.support.commands import rapsheet_process
from tests.support.plugins import EXAMPLES
from tests.support.servers import ServerProcess

pytestmark = pytest.mark.slow  # it runs pip

STRANGER = """
import sys
from rapsheet.client import Client

with Client(sys.argv[1]) as client:
    client.create_player("Red")
    game = client.create_game("pig", 2, options={"goal": 20})
    client.join_game(game.id)
    client.add_bot(game.id, "greedy")
    with client.play(game.id) as table:
        for turn in table.turns():
            assert [hand.HasField("poke") for hand in turn.view.hands] == [True, False]
            table.move(turn.legal_moves[0].move)
    rolls = [e.payload.rolled for e in client.list_events(game.id) if "rolls" in e.description]
    print(table.game.result.reason, bool(rolls), "rapsheet_pig" in sys.modules)
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a process that has the example installed."""
    folder = tmp_path_factory.mktemp("pig")
    source = shutil.copytree(EXAMPLES / "pig", folder / "source")
    offline = ["--no-build-isolation", "--no-index"] if find_spec("hatchling") else []
    install = ["pip", "install", "--quiet", "--no-deps", "--target", folder / "site", *offline]
    subprocess.run([sys.executable, "-m", *install, source], check=True)
    return {"PYTHONPATH": str(folder / "site")}


@pytest.fixture(scope="module")
def pig_server(installed):
    with ServerProcess(env=installed) as server:
        yield server


def output(*arguments, **named):
    """This process has imported the example, so each command gets one of its own."""
    done = rapsheet_process(*arguments, **named)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def test_the_entry_point_brings_it_to_the_commands(installed):
    report = output("simulate", "pig", "--games", "3", "--json", env=installed)

    assert sum(json.loads(report)["wins"]) == 3


def test_a_client_without_the_package_plays_it_with_parsed_messages(pig_server):
    printed = subprocess.check_output(
        [sys.executable, "-c", STRANGER, pig_server.address], text=True
    )

    assert printed.split() == ["goal", "True", "False"]


def test_it_is_exported_without_the_package_and_verified_with_it(
    pig_server, installed, guest, tmp_path
):
    client = guest(address=pig_server.address)
    game = client.resign(against_a_bot(client, "pig").id)
    link = f"{pig_server.http_url}/#/games/{game.id}/replay"
    export = "export", link, "--server", pig_server.address, "--token", client.token, "-o", tmp_path

    done = rapsheet_process(*export)

    assert done.exit_code == 0
    assert "its rules were not checked" in done.stderr
    assert "holds" in output("verify", tmp_path / f"{game.id}.jsonl", env=installed)


def test_a_terminal_without_the_package_plays_it_too(pig_server, tmp_path):
    play = ["play", "pig", "--server", pig_server.address]
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}

    played = output(*play, env=home, typed="1\n" * 500)

    assert "Roll the die" in played
    assert played.endswith("and wins.\n")
