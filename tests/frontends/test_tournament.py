"""examples/tournament, run as its README prints it, while its parts are killed."""

import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from rapsheet.client import Client
from tests.frontends.guide import example, serve_options, shell
from tests.frontends.node import ROOT
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


class Tournament:
    """Two replicas and the backend, in one folder."""

    def __init__(self, folder, stack, start_redis, start_process):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.stack, self.redis = folder, stack, start_redis().url
        self.url, self.log = f"http://127.0.0.1:{self.port}", folder / "backend.log"
        printed = serve_options("cup-server.sh", folder)
        options = [each.replace(":9000/", f":{self.port}/") for each in printed]
        options += "--redis", self.redis, "--webhook-timeout", "3"
        secret = {"RAPSHEET_WEBHOOK_SECRET": (folder / "webhook.secret").read_text().strip()}
        self.replicas = [start_process(*options, env=secret) for _ in range(2)]
        self.addresses = ",".join(each.address for each in self.replicas)
        self.start_backend()

    def start(self, name, output):
        script = example(name).replace("9000", str(self.port))
        env = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "CHECKOUT": str(ROOT),
            "RAPSHEET_REDIS": self.redis,
            "PYTHONUNBUFFERED": "1",
        }
        with output.open("a") as file:
            process = subprocess.Popen(
                ["bash", "-c", script.replace("127.0.0.1:50051", self.addresses)],
                cwd=self.folder,
                env=env,
                stdout=file,
                stderr=file,
                start_new_session=True,
            )
        self.stack.callback(kill, process)
        return process

    def start_backend(self):
        self.backend = self.start("cup-backend.sh", self.log)
        eventually(lambda: self.call("/results") is not None, ignoring=OSError)

    def call(self, path, body=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.url + path, data, headers), timeout=30) as response:
            return json.load(response)

    def rows(self, query):
        with closing(sqlite3.connect(self.folder / "cup.sqlite", timeout=30)) as database:
            return database.execute(query).fetchall()

    def admin(self):
        token = shell(f"rapsheet token --admin --redis {self.redis}", self.folder)
        return self.stack.enter_context(Client(self.addresses, token))


def kill(process):
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def cup(tmp_path, stack, start_redis, start_process):
    return Tournament(tmp_path, stack, start_redis, start_process)


def test_it_runs_to_its_end_while_replicas_and_the_receiver_are_killed(cup, tmp_path):
    players = cup.start("cup-players.sh", tmp_path / "players.log")

    def after_webhooks(count):
        eventually(lambda: len(cup.rows("SELECT * FROM webhooks")) >= count, seconds=120)

    after_webhooks(4)
    cup.replicas[0].kill()
    after_webhooks(12)
    kill(cup.backend)
    cup.replicas[0].start()
    cup.start_backend()
    after_webhooks(24)
    cup.replicas[1].kill()
    eventually(lambda: cup.rows("SELECT * FROM results"), seconds=120)
    kill(cup.backend)
    cup.replicas[1].start()
    cup.start_backend()
    assert players.wait(180) == 0

    admin = cup.admin()
    eventually(lambda: all(game.HasField("result") for game in admin.list_games()))
    games = {game.labels["match"]: game for game in admin.list_games()}
    results = cup.rows("SELECT match, game_id, winner, reason FROM results ORDER BY match")
    assert len(list(admin.list_games())) == len(games) == 3
    assert results == [
        (match, game.id, game.seats[[*game.result.winners, 0][0]].subject, game.result.reason)
        for match, game in sorted(games.items())
    ]
    assert not {game.result.reason for game in games.values()} & {"expired", "resigned"}
    assert [seat.subject for seat in games["final"].seats] == [row[2] for row in results[1:]]
    printed = (tmp_path / "players.log").read_text()
    assert sorted(re.findall(r"\w: (\w+)$", printed, re.MULTILINE)) == [
        "champion",
        *["out"] * 3,
        *["through"] * 2,
    ]
    assert f"{results[0][2]}: champion" in printed
    # The backend answers 401 to whatever `standardwebhooks` does not accept.
    assert set(re.findall(r'"POST /webhooks \S+" (\d+)', cup.log.read_text())) == {"204"}


def test_it_refuses_strangers_and_lets_a_player_who_came_go_through(cup):
    def signed_in(name):
        token = cup.call("/sign-in", {"name": name, "password": "right"})["token"]
        cup.call("/enter", {}, authorization=f"Bearer {token}")
        return token

    tokens = [signed_in(name) for name in ("Red", "Blue", "Green", "Yellow")]
    forged = {"webhook-id": "1", "webhook-timestamp": "1", "webhook-signature": "v1,AAAA"}
    for status, refused in [
        (409, lambda: signed_in("Late")),
        (401, lambda: cup.call("/sign-in", {"name": "Red", "password": "wrong"})),
        (400, lambda: cup.call("/sign-in", [])),
        (401, lambda: cup.call("/inbox")),
        (401, lambda: cup.call("/webhooks", {"type": "game.finished"}, **forged)),
    ]:
        with pytest.raises(HTTPError) as caught:
            refused()
        assert caught.value.code == status

    (message,) = eventually(lambda: cup.call("/inbox", authorization=f"Bearer {tokens[1]}"))
    with Client(cup.addresses, tokens[1]) as blue:
        blue.join_game(message["game_id"])
    cup.admin().void_game(message["game_id"])

    (result,) = eventually(lambda: cup.call("/results"))
    assert (result["match"], result["winner"]) == ("semi-final-1", "Blue")
