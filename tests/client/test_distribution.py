"""`rapsheet-client`, installed alone, on a Python that lacks what Windows lacks."""

import shutil

import pytest

from rapsheet import __version__
from rapsheet.__main__ import COMMANDS, NEED_SERVER
from tests.frontends.guide import example
from tests.support.installing import Installation
from tests.support.processes import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

WITHOUT_UNIX = """
import asyncio, concurrent.futures.thread, multiprocessing, os, random, signal, subprocess, sys

for module in "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty":
    sys.modules[module] = None
for name in "fork", "register_at_fork", "sched_getaffinity", "killpg", "setsid", "chown":
    vars(os).pop(name, None)
for name in "SIGHUP", "SIGKILL", "SIGPIPE", "SIGALRM", "SIGUSR1", "pthread_sigmask":
    delattr(signal, name)
del asyncio.SelectorEventLoop.add_signal_handler
"""


def test_it_is_small_plays_and_verifies_and_says_what_it_lacks(server, tmp_path):
    client = Installation(tmp_path, ROOT / "clients" / "python")
    assert sum(each.stat().st_size for each in client.site.rglob("*")) < 70_000_000
    (client.site / "sitecustomize.py").write_text(WITHOUT_UNIX)
    client.env["RAPSHEET_SERVER"] = server.address

    assert "Round 3" in client.run("python", "-c", example("play.py", server))
    assert "holds" in client.run("rapsheet", "verify", "game.jsonl")
    assert "Round 3" in client.run("rapsheet", "replay", "game.jsonl")
    assert "Wrote" in client.run("rapsheet", "replay", "game.jsonl", "--html", "game.html")
    assert "resigns" in client.run("rapsheet", "play", "duel", typed="1\nresign\ny\n")
    client.run("rapsheet", "export", "--all", "-o", "games")
    assert len([*client.work.glob("games/*.jsonl")]) == 2
    tables = "rapsheet", "dataset", "games", "-o", "tables"
    assert "pip install pyarrow" in client.run(*tables, exit_code=2)
    assert "Games: 2." in client.run(*tables, "--format", "csv")
    for command in sorted(COMMANDS.keys() - NEED_SERVER):
        assert "Usage" in client.run("rapsheet", command, "--help")

    assert "`pip install .` at the root" in client.run("rapsheet", "serve", exit_code=2)
    local = "from rapsheet.client.local import LocalServer; LocalServer(seed=1).start()"
    assert "LocalServer needs the server" in client.run("python", "-c", local, exit_code=1)
    s3 = "rapsheet", "verify", "--archive", "s3://games", "a" * 20
    assert "pip install obstore" in client.run(*s3, exit_code=2)
    assert "RAPSHEET_SERVER" in client.run("rapsheet", "verify", "games", RAPSHEET_SERVR="x")

    other = client.site / "rapsheet-9.0.dist-info"
    shutil.copytree(next(client.site.glob("rapsheet_client-*.dist-info")), other)
    assert client.run("python", "-c", "import rapsheet") == ""
    (other / "METADATA").write_text("Name: rapsheet\nVersion: 9.0\n")
    mixed = f"rapsheet 9.0 and rapsheet-client {__version__} are both installed"
    assert mixed in client.run("python", "-c", "import rapsheet")
