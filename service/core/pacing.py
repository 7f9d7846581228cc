"""Keeps long work, such as folding a log, from holding up the event loop."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import TypeVar

SLICE = 32  # events, or like items: about a millisecond of work
IDLE_SECONDS = 0.0001  # a turn of the loop that takes less had nothing else to do
LONGEST_WAIT_SECONDS = 0.002
SHORTEST_TURN_SECONDS = 0.001  # a lone job with cheap slices runs several at a time
SMOOTHING = 0.05
LARGE_JOB = 8 * SLICE
LARGE_JOBS_AT_ONCE = 3  # so that one can run while the others wait for Redis
FIRST_POLL_SECONDS, LONGEST_POLL_SECONDS = 0.004, 0.1
FREE_ROWS = 128  # a query that reads no more of a read model is an ordinary call

Item = TypeVar("Item")

# Is told how many stored events a call is about to read, and may refuse that.
Meter = Callable[[int], None]
# Is told the name of a step of a long command, how much of it is done, and of how much.
Progress = Callable[[str, int, int], None]


def unmetered(events: int) -> None:
    """The `Meter` of the server's own work."""


def no_progress(step: str, done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""


def charge_rows(meter: Meter, rows: int, earlier: int = 0) -> None:
    """Charges a long query for the rows that it is about to read, each as one event."""
    if earlier + rows > FREE_ROWS:
        meter(rows)


async def attempts(seconds: float) -> AsyncIterator[None]:
    """For polling: yields at once, and then after growing pauses until the time is up."""
    clock, pause = asyncio.get_running_loop().time, FIRST_POLL_SECONDS
    give_up = clock() + seconds
    yield
    while clock() + 2 * pause <= give_up:
        await asyncio.sleep(pause)
        yield
        pause = min(pause * 1.5, LONGEST_POLL_SECONDS)


class TimeSlicer:
    """Runs long jobs in slices, round robin, with the loop's other work between any two turns."""

    def __init__(self) -> None:
        self.slice_seconds = 0.001  # the recent average, with the other work in between
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._last_began = 0.0
        self._slices = 1  # since then
        self._large_jobs = asyncio.Semaphore(LARGE_JOBS_AT_ONCE)

    def queue(self, items: int) -> AbstractAsyncContextManager[None]:
        """Lets a few large jobs run at once, in order of arrival. Small ones do not wait.

        If dozens took turns, all would finish late. Use it only for a job of bounded length that
        never waits for its caller.
        """
        return self._large_jobs if items > LARGE_JOB else nullcontext()

    async def next_slice(self) -> None:
        """Waits for the jobs ahead, and then for the loop's other work."""
        asked = time.perf_counter()
        if not self._waiting and asked - self._last_began < SHORTEST_TURN_SECONDS:
            self._slices += 1
            return
        self._waiting += 1
        try:
            async with self._turn:
                now = await give_way()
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


async def give_way() -> float:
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
