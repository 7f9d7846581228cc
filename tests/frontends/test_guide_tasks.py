"""The examples for game authors, sites' backends and auditors, run as they are printed."""

import json
import sqlite3
import sys
from random import Random

import pytest

from rapsheet.conformance import check_game
from tests.frontends.guide import example, serve_options, shell
from tests.frontends.node import run
from tests.kit.pig import Pig
from tests.support.api import play
from tests.support.site import TOKEN_KEY, Site
from tests.support.waiting import eventually
from tests.webhooks.receiver import SECRET, Receiver


def defined_by(name):
    exec(example(name), names := {})
    return names


def variables(folder, server, **others):
    """The start of a script, for someone whose commands call this server."""
    values = {"XDG_CONFIG_HOME": folder, "RAPSHEET_SERVER": server.address} | others
    return "".join(f"export {name}='{value}'\n" for name, value in values.items())


@pytest.mark.slow
def test_a_game_with_a_clock(server, tmp_path):
    printed = run(sys.executable, "-c", example("clock.py", server), cwd=tmp_path)

    assert printed.startswith(("Time left: 0:02:", "Time left: 0:03:"))


@pytest.mark.slow
def test_a_local_server():
    defined_by("test_restart.py")["test_a_game_survives_a_crash"]()


def test_a_game_authors_bot_and_test():
    rules = defined_by("cautious.py")["MyPig"]()

    assert isinstance(rules, Pig)
    check_game(rules, games=2, bots=["cautious"])
    check_game(defined_by("estimating.py")["MyPig"](), games=3)
    defined_by("test_pig.py")["test_pig_conforms"]()
    defined_by("test_rules.py")["test_a_one_loses_the_turn"]()


@pytest.mark.slow
def test_a_result_that_comes_twice_is_stored_once(stack, start_server, connect, tmp_path):
    receiver = stack.enter_context(Receiver())
    option, _ = serve_options("webhooks.sh", tmp_path)
    api = connect(start_server(option, receiver.url, "--webhook-secret", SECRET))
    game_id, players = api.start_game("duel")
    players[0].Resign(game_id=game_id)
    eventually(lambda: any(each.type == "game.finished" for each in receiver.accepted))
    database = sqlite3.connect(":memory:")
    database.executescript("CREATE TABLE seen (id UNIQUE); CREATE TABLE results (id, result)")

    for each in receiver.accepted * 2:
        defined_by("receiver.py")["handle"](each.body, each.headers, SECRET, database)

    [(stored_id, result)] = database.execute("SELECT * FROM results")
    assert stored_id == game_id and "resigned" in result


@pytest.mark.slow
def test_arranging_and_support(stack, tmp_path):
    site = Site(stack)
    users = site.user("user-1"), site.user("user-2")
    keys = {"RAPSHEET_REDIS": site.redis.url, "RAPSHEET_TOKEN_KEYS": TOKEN_KEY}
    start = variables(tmp_path, site.server, **keys)

    game_id = json.loads(shell(start + example("arrange.sh", site.server), tmp_path))["game"]["id"]
    for user in users:
        user.JoinGame(game_id=game_id)
    shell(f"{start}GAME_ID={game_id}\n" + example("support.sh"), tmp_path)

    assert site.api.game(game_id).result.reason == "voided"
    assert "Player 1" in (tmp_path / "user-1.jsonl").read_text()


@pytest.mark.slow
def test_auditing(server, api, tmp_path):
    game_id, players = api.start_game("duel")
    play(game_id, players, Random(1), moves=3)
    players[0].Resign(game_id=game_id)
    events = api.ListEvents(game_id=game_id).events
    roll = next(each.version for each in events if each.payload.type_url.endswith("DiceRolled"))
    steps = [example(name, server) for name in ("verify.sh", "roll.sh", "receipt.sh", "monitor.sh")]
    script = "".join(steps).replace("--at 58", f"--at {roll}")

    printed = shell(variables(tmp_path, server, GAME_ID=game_id) + script, tmp_path, "jq")

    assert f"Event {roll} opens that nonce" in printed
    assert (tmp_path / "ledger.json").exists()
