"""Keeps long work, such as folding a log, from holding up the event loop."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import TypeVar

SLICE = 32  # events, or like items: about a millisecond of work
IDLE_SECONDS = 0.0001  # a turn of the loop that takes less had nothing else to do
LONGEST_WAIT_SECONDS = 0.002
SHORTEST_TURN_SECONDS = 0.001  # a lone job with cheap slices runs several at a time
SMOOTHING = 0.05
LARGE_JOB = 8 * SLICE
LARGE_JOBS_AT_ONCE = 3  # so that one can run while the others wait for Redis
# With so many large jobs running or queued, turns are longer, since each switch costs CPU.
CROWD = 8
CROWDED_TURN_SECONDS = 0.002
FREE_ROWS = 128  # a query that reads no more of a read model is an ordinary call

Item = TypeVar("Item")

# Is told how many stored events the current call is about to read, and may refuse that.
READ_METER: ContextVar[Callable[[int], None]] = ContextVar("READ_METER", default=lambda _: None)


def charge_rows(rows: int, earlier: int = 0) -> None:
    """Charges a long query for the rows that it is about to read, each as one event."""
    if earlier + rows > FREE_ROWS:
        READ_METER.get()(rows)


class TimeSlicer:
    """Runs long jobs in slices, round robin, with the loop's other work between any two turns."""

    def __init__(self) -> None:
        self.slice_seconds = 0.001  # the recent average, with the other work in between
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._last_began = 0.0
        self._slices = 1  # since then
        self._queued = 0
        self._large_jobs = asyncio.Semaphore(LARGE_JOBS_AT_ONCE)

    @asynccontextmanager
    async def queue(self, items: int) -> AsyncIterator[None]:
        """Lets a few large jobs run at once, in order of arrival. Small ones do not wait.

        Dozens that take turns each run slower, and all finish late. It is only for jobs of bounded
        length that do not wait for their caller.
        """
        if items <= LARGE_JOB:
            yield
            return
        self._queued += 1
        try:
            async with self._large_jobs:
                yield
        finally:
            self._queued -= 1

    async def next_slice(self) -> None:
        """Waits for the jobs ahead, and then for the loop's other work."""
        asked = time.perf_counter()
        if asked - self._last_began < self._turn_seconds():
            self._slices += 1
            return
        self._waiting += 1
        try:
            async with self._turn:
                now = await _give_way()
                if asked < self._last_began:  # it queued, so slices have run back to back
                    each = (now - self._last_began) / self._slices
                    self.slice_seconds += SMOOTHING * (each - self.slice_seconds)
                self._last_began, self._slices = now, 1
        finally:
            self._waiting -= 1

    async def slices(
        self, items: Sequence[Item], size: int = SLICE
    ) -> AsyncIterator[Sequence[Item]]:
        """The items, a slice at a time. A job of one slice does not wait."""
        for start in range(0, len(items), size):
            if len(items) > size:
                await self.next_slice()
            yield items[start : start + size]

    def _turn_seconds(self) -> float:
        """How long a job may go on without giving way."""
        if self._queued >= CROWD:
            return CROWDED_TURN_SECONDS
        return 0 if self._waiting else SHORTEST_TURN_SECONDS


async def _give_way() -> float:
    """Lets the loop run until it is idle, or has had its share. Returns the time."""
    began = now = time.perf_counter()
    while True:
        before = now
        await asyncio.sleep(0)
        now = time.perf_counter()
        if now - before < IDLE_SECONDS or now - began > LONGEST_WAIT_SECONDS:
            return now


def call_in_turns(callbacks: Sequence[Callable[[], None]], start: int = 0) -> None:
    """Calls a slice of the callbacks now, and each further slice in a later turn of the loop.

    It is for waking many streams, which would otherwise all send in the same turn.
    """
    for callback in callbacks[start : start + SLICE]:
        callback()
    if start + SLICE < len(callbacks):
        asyncio.get_running_loop().call_soon(call_in_turns, callbacks, start + SLICE)
