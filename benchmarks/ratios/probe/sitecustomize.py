"""Logs how long a server's event loop is held. Python imports this from PYTHONPATH at its start.

Each line has two CPU times of the loop's thread, since the line before: all of it, which is a
whole turn of the loop plus a millisecond at most, and the longest step of any one task.
"""

import asyncio
import os
import time
from collections.abc import Coroutine
from typing import Any

import uvloop

TICK_SECONDS = 0.001
_run = uvloop.run

Work = Coroutine[Any, Any, Any]


class TimedCoroutine(Work):
    longest_step = 0.0

    def __init__(self, inner: Work) -> None:
        self._inner = inner

    def send(self, value: Any) -> Any:
        began = time.thread_time()
        try:
            return self._inner.send(value)
        finally:
            step = time.thread_time() - began
            TimedCoroutine.longest_step = max(TimedCoroutine.longest_step, step)

    def throw(self, *error: Any) -> Any:
        return self._inner.throw(*error)

    def close(self) -> None:
        self._inner.close()

    def __await__(self) -> Any:
        return self._inner.__await__()


def _tick(log: int, last: float) -> None:
    now = time.thread_time()
    os.write(log, b"%f %f\n" % (now - last, TimedCoroutine.longest_step))
    TimedCoroutine.longest_step = 0.0
    asyncio.get_running_loop().call_later(TICK_SECONDS, _tick, log, now)


async def _probed(main: Work) -> Any:
    asyncio.get_running_loop().set_task_factory(
        lambda loop, work, **options: asyncio.Task(TimedCoroutine(work), loop=loop, **options)
    )
    _tick(os.open(os.environ["LOOP_HOLD_LOG"], os.O_WRONLY | os.O_APPEND), time.thread_time())
    return await main


uvloop.run = lambda main, **options: _run(_probed(main), **options)
