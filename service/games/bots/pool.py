"""Shares the bot processes fairly between hosts, and keeps a slow bot from delaying the others."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random
from typing import NamedTuple

from rapsheet.domain.rules import Position
from rapsheet.service.core.child_process import ChildProcess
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


def _choose(task: Task) -> Choice:
    rules = installed_games().pinned(task.game_type, task.rules_version).rules
    began = time.perf_counter()
    try:
        move = rules.bots[task.bot](task.position, Random(task.seed))
        return Choice(task.position.moves.index(move), time.perf_counter() - began)
    except BaseException as error:  # a SystemExit would be raised again in the server
        raise BotFailed(type(error).__name__) from error


class BotPool:
    """A kind of bot whose last move was slow waits in a second queue, with more processes."""

    def __init__(self, processes: int, timeout: float) -> None:
        self._timeout = timeout
        self._quick_queue, self._slow_queue = FairQueue(processes), FairQueue(processes)
        self._slow_bots: set[tuple[str, str]] = set()
        self._idle: list[ChildProcess] = []
        self._busy: set[ChildProcess] = set()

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
        process = self._idle.pop() if self._idle else ChildProcess()
        self._busy.add(process)
        try:
            await process.started()
            chosen = process.call(_choose, task)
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
