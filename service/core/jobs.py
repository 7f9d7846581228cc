"""Runs a server's background jobs. One that fails is logged and started again."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Self

from rapsheet.service.core.logging import log

RETRY_SECONDS = 1


class Jobs:
    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    def start(self, name: str, run: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        self._tasks.append(task := asyncio.create_task(_keep_running(name, run)))
        return task

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def _keep_running(name: str, run: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await run()
        except Exception as error:
            log.error("A job failed; starting it again.", job=name, exc_info=error)
        await asyncio.sleep(RETRY_SECONDS)
