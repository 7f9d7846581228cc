"""Runs the `rapsheet` command to its end, and gives what it printed."""

import json
import os
import sys
from concurrent.futures import Future
from contextlib import chdir
from io import BytesIO, TextIOWrapper
from threading import Thread
from typing import NamedTuple
from unittest.mock import patch

import tests.support.logs  # noqa: F401
from rapsheet.__main__ import main
from tests.support.processes import Process, environment


class Done(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr


def rapsheet(*arguments, typed="", env=None, cwd="."):
    """Runs it in this process. An error that the command did not expect fails the test."""
    stdin = TextIOWrapper(BytesIO(typed.encode() if isinstance(typed, str) else typed))
    stdout, stderr = (TextIOWrapper(BytesIO(), write_through=True) for _ in range(2))
    argv = ["rapsheet", *map(str, arguments)]
    os.umask(umask := os.umask(0))
    with (
        patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr),
        patch.dict(os.environ, environment(env), clear=True),
        chdir(cwd),
    ):
        # A thread leaves the command free to run an event loop, even if the test runs one.
        Thread(target=_main, args=[ending := Future()], daemon=True).start()
        exit_code = ending.result()
    os.umask(umask)
    done = Done(exit_code, *(each.buffer.getvalue().decode() for each in (stdout, stderr)))
    assert "rapsheet: Unexpected" not in done.stderr, done.stderr
    return done


def rapsheet_process(*arguments, typed="", **named):
    """Runs it in a `Process`, as `serve`, `play`, other plug-ins and signal handlers need."""
    with Process(*arguments, **named) as process:
        stdout, stderr = process.communicate(typed)
    assert "Traceback" not in stderr, stderr
    return Done(process.returncode, stdout, stderr)


def output_of(*arguments, **named):
    """What the command printed. It must succeed."""
    done = rapsheet(*arguments, **named)
    assert done.exit_code == 0, done.output
    return done.stdout


def json_of(*arguments, **named):
    return json.loads(output_of(*arguments, "--json", **named))


def _main(ending):
    try:
        main()
    except SystemExit as exit:
        ending.set_result(exit.code or 0)
    except BaseException as error:
        ending.set_exception(error)
