"""Shares the bot processes fairly between hosts, and keeps a slow bot from delaying the others."""

import asyncio
from contextlib import AsyncExitStack

from rapsheet.service.games.bots.fair_queue import FairQueue
from rapsheet.service.games.bots.process import BotFailed, BotProcess, Choice, Task

SLOW_SECONDS = 0.5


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
