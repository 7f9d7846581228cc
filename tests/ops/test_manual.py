"""The operators' pages list what a server shows, and their steps work as written."""

import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

from rapsheet.domain.audit.verify import Receipt, Status
from tests.ops.scenes import finished_games
from tests.support.api import play
from tests.support.observing import http_get, verified

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "operations.md").read_text()
SETTINGS = (DOCS / "settings.md").read_text()


def test_every_metric_is_listed(server):
    shown = re.findall(r"^# TYPE (rapsheet_\w+)", http_get(server, "/metrics")[1], re.MULTILINE)

    listed = set(re.findall(r"`(rapsheet_\w+)", SETTINGS))
    assert listed == {name for name in shown if not name.endswith("_created")}


def test_a_backup_made_as_documented_restores_and_verifies(
    redis_program, start_redis, start_process, connect, tmp_path
):
    redis = start_redis(program=redis_program, password="secret")
    api = connect(start_process("--redis", redis.url))
    (finished_id, finished), (running_id, running) = api.start_game("chase"), api.start_game("duel")
    finished[0].Resign(game_id=finished_id)
    head = play(running_id, running, Random(1), moves=10)[-1].game
    section = MANUAL.partition("## Back up and restore")[2].partition("\n## ")[0]
    backup, restore = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].splitlines()
    steps = f"{backup}\nunset RAPSHEET_REDIS\n{restore}"
    programs = [Path(sys.executable).parent, Path(redis_program).parent, os.environ["PATH"]]
    variables = {
        "PATH": os.pathsep.join(map(str, programs)),
        "RAPSHEET_REDIS": redis.url,
    }

    report = subprocess.check_output(
        ["sh", "-ec", steps], cwd=tmp_path, env=os.environ | variables, text=True
    )

    assert "1 finished and hold" in report
    assert "1 unfinished and hold" in report
    restored = connect(
        start_process("--data-dir", tmp_path / "restored", env={"PATH": variables["PATH"]})
    )
    assert finished_games(restored, finished[1]).games_won == 1
    players = [player.through(restored) for player in running]
    play(running_id, players, Random(2), moves=3)
    players[0].Resign(game_id=running_id)
    evidence = {
        "receipts": [Receipt(head.version, head.head_hash)],
        "public_keys": [api.GetServerInfo().seal_keys[0].public_key],
    }
    assert verified(restored, running_id, **evidence).status is Status.HOLDS
