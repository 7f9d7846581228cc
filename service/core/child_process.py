"""A process for a plug-in's code, which the server can kill if that code hangs."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from rapsheet.support.plugins import installed_games

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class ChildProcess:
    """Runs one call at a time. If it dies, calls raise `BrokenProcessPool`."""

    def __init__(self) -> None:
        # gRPC does not survive a fork.
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        self._pid = self._executor.submit(os.getpid)
        self._processes = list(self._executor._processes.values())  # no public way before 3.14

    async def started(self) -> None:
        """Waits until it has imported the games, which does not count as a call's time."""
        await asyncio.wrap_future(self._pid)

    def call(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> asyncio.Future[Result]:
        return asyncio.wrap_future(self._executor.submit(function, *arguments))

    def kill(self) -> None:
        """Kills it even while it starts, or a worker would wait for it for ever at its exit."""
        for process in self._processes:
            process.kill()
        self._executor.shutdown(wait=False, cancel_futures=True)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    installed_games()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
