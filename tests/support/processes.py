"""Runs `rapsheet` in a process of its own, for tests of signals, crashes, pipes and plug-ins.

Importing the product takes a second, so each process is forked from one that has done so already.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, suppress
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection, wait
from pathlib import Path

from rapsheet.__main__ import main
from rapsheet.support.plugins import installed_games
from tests.support.seeds import for_a_child

ROOT = Path(__file__).parents[2]


def environment(variables=None):
    """This process's variables without the developer's own `RAPSHEET_*`, and then those given."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("RAPSHEET_") or name == "RAPSHEET_REDIS_DOWNLOAD"
    }
    return inherited | {name: str(value) for name, value in (variables or {}).items()}


class Process:
    """Like a `subprocess.Popen` with text pipes. Leaving its `with` block kills it.

    `output` is a file to write to in place of the two pipes, and `patch` is Python source that
    the process runs first. Unless it is `seeded`, it draws as it would for a user.
    """

    def __init__(self, *arguments, env=None, cwd=None, output=None, patch="", seeded=True):
        (theirs, ours), ends = os.pipe(), []
        self.stdin = os.fdopen(ours, "w")
        ends.append(Connection(theirs))
        for name in "stdout", "stderr":
            ours, theirs = (None, os.dup(output.fileno())) if output else os.pipe()
            setattr(self, name, ours and os.fdopen(ours))
            ends.append(Connection(theirs))
        self.args = [*map(str, arguments)]
        setting = (
            self.args,
            environment(env),
            cwd or Path.cwd(),
            ends,
            patch,
            seeded and for_a_child(),
        )
        self._process = fork_server().Process(target=_run, args=setting)
        self._process.start()
        # multiprocessing polls its children from any thread, and a second poll loses the exit code.
        multiprocessing.process._children.discard(self._process)
        self.pid, self._polling = self._process.pid, threading.Lock()
        for end in ends:
            end.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.wait()
        for stream in filter(None, (self.stdin, self.stdout, self.stderr)):
            with suppress(BrokenPipeError):
                stream.close()

    def poll(self):
        with self._polling:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        if self.returncode is None:
            wait([self._process.sentinel], timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def communicate(self, typed=""):
        """Types the text, waits for the end, and returns the rest of the output and the errors."""
        pool = ThreadPoolExecutor()
        printed = [pool.submit(stream.read) for stream in (self.stdout, self.stderr)]
        pool.shutdown(wait=False)
        with suppress(BrokenPipeError), self.stdin:
            self.stdin.write(typed)
        self.wait()
        return tuple(each.result() for each in printed)


@cache
def fork_server():
    """The multiprocessing context whose processes begin with the product imported."""
    forkserver.set_forkserver_preload(["tests.support.preload"])
    with chdir(ROOT):  # where it finds `tests`
        forkserver.ensure_running()
    return multiprocessing.get_context("forkserver")


def _run(arguments, env, cwd, ends, patch, seed):
    for number, end in enumerate(ends):
        os.dup2(end.fileno(), number)
        end.close()
    sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w", 1)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    if "PYTHONPATH" in env:  # which may hold more games
        sys.path[:0] = env["PYTHONPATH"].split(os.pathsep)
        installed_games.cache_clear()
    sys.argv = ["rapsheet", *arguments]
    os.umask(0o022)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    if seed:
        seed()
    exec(patch, {})
    main()
