"""One process in which bots compute their moves, and which can be killed if one hangs."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import NamedTuple

from rapsheet.domain.rules import Position
from rapsheet.support.plugins import installed_games


class BotFailed(Exception):
    """The bot raised an error, or returned no legal move. Its process is still good."""


class Task(NamedTuple):
    game_type: str
    rules_version: int
    bot: str
    position: Position
    seed: bytes  # for the bot's own choices; it has nothing to do with the game's


class Choice(NamedTuple):
    number: int  # the move's index in `position.moves`
    seconds: float  # that the bot thought


class BotProcess:
    def __init__(self) -> None:
        # gRPC does not survive a fork.
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        self._pid = self._executor.submit(os.getpid)
        self._processes = list(self._executor._processes.values())  # no public way before 3.14

    async def started(self) -> None:
        """Waits for the imports, which do not count as a bot's time."""
        await asyncio.wrap_future(self._pid)

    def choose(self, task: Task) -> asyncio.Future[Choice]:
        return asyncio.wrap_future(self._executor.submit(_choose, task))

    def kill(self) -> None:
        """Also while it is starting: a worker of `--workers` would wait for it for ever."""
        for process in self._processes:
            process.kill()
        self._executor.shutdown(wait=False, cancel_futures=True)


def _choose(task: Task) -> Choice:
    rules = installed_games().pinned(task.game_type, task.rules_version).rules
    began = time.perf_counter()
    try:
        move = rules.bots[task.bot](task.position, Random(task.seed))
        return Choice(task.position.moves.index(move), time.perf_counter() - began)
    except BaseException as error:  # a SystemExit would be raised again in the server
        raise BotFailed(type(error).__name__) from error


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    installed_games()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
