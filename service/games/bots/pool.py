"""Shares the bot processes fairly between hosts, and keeps a slow bot from delaying the others."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from random import Random
from typing import NamedTuple

from rapsheet.domain.rules import Position
from rapsheet.service.core.sharing import FairQueue
from rapsheet.support.plugins import installed_games

SLOW_SECONDS = 0.5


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
    """One process in which bots compute their moves, and which can be killed if one hangs."""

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
        """Kills it even while it starts, or a worker would wait for it for ever at its exit."""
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


class BotPool:
    """A kind of bot whose last move was slow waits in a second queue, with more processes."""

    def __init__(self, processes: int, timeout: float) -> None:
        self._timeout = timeout
        self._quick_queue, self._slow_queue = FairQueue(processes), FairQueue(processes)
        self._slow_bots: set[tuple[str, str]] = set()
        self._idle: list[BotProcess] = []
        self._busy: set[BotProcess] = set()

    async def choose(self, host: str, task: Task) -> Choice:
        """Raises `TimeoutError`, or whatever else went wrong."""
        kind = task.game_type, task.bot
        async with AsyncExitStack() as quick_slot:
            await quick_slot.enter_async_context(self._quick_queue.slot(host))
            if kind not in self._slow_bots:
                return await self._run(task, quick_slot)
        async with self._slow_queue.slot(host):
            return await self._run(task, quick_slot)

    def close(self) -> None:
        for process in [*self._idle, *self._busy]:
            process.kill()

    async def _run(self, task: Task, quick_slot: AsyncExitStack) -> Choice:
        process = self._idle.pop() if self._idle else BotProcess()
        self._busy.add(process)
        try:
            await process.started()
            chosen = process.choose(task)
            try:
                async with asyncio.timeout(self._timeout):
                    if (await asyncio.wait([chosen], timeout=SLOW_SECONDS))[0]:
                        self._slow_bots.discard((task.game_type, task.bot))
                    else:
                        self._slow_bots.add((task.game_type, task.bot))
                        await quick_slot.aclose()
                    choice = await chosen
            finally:
                chosen.cancel()
        except BotFailed:
            self._idle.append(process)
            raise
        except BaseException:
            process.kill()
            raise
        finally:
            self._busy.discard(process)
        self._idle.append(process)
        return choice
