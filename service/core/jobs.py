"""The runner of all background work. It owns resting, backing off, stopping and failures."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

from prometheus_client import Counter

from rapsheet.domain.refusal import Exhausted, Refusal
from rapsheet.service.core.errors import (
    ANY_FAILURE,
    KeyDamaged,
    StartupError,
    StoreUnavailable,
    cause_of,
)
from rapsheet.service.core.telemetry import log

JOB_FAILURES = Counter("rapsheet_job_failures", "Failed steps of background jobs.", ["name"])
FIRST_BACK_OFF_SECONDS, LONGEST_BACK_OFF_SECONDS = 0.1, 10
OUTAGE_RETRY_SECONDS = 1  # for a job with a longer pause
TIMER_SLACK_SECONDS = 0.002  # the event loop may wake a millisecond early

Step = Callable[[], Awaitable[bool | None]]  # does some work, and says whether more is waiting
Result = TypeVar("Result")


class Job:
    """Runs a step again and again: after each `pause` in seconds, or sooner if it is woken.

    A step that fails is logged, counted and tried again, and harms nothing else. Where a node that
    hangs or a damaged key must not hold up the other partitions, make a job for each `partition`.
    `failures` is a feature's own counter, which is raised along with that of all jobs.
    """

    def __init__(
        self,
        name: str,
        step: Step,
        pause: float,
        partition: int | None = None,
        failures: Counter | None = None,
    ) -> None:
        self.name = name
        self.pause = pause
        self.partition = partition
        self.causes: dict[int | None, str] = {}  # why it is failing, by partition
        self.stopped = False
        self._step = step
        self._counters = [JOB_FAILURES.labels(name), *filter(None, [failures])]
        self._woken = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()

    def wake(self) -> None:
        self._woken.set()

    def spawn(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        """Starts a task that may outlast the step, and is cancelled when the job stops."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self) -> None:
        self.stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def once(self) -> bool | None:
        """One step, which raises nothing. Returns whether more is waiting, or None if it failed."""
        with self.containing(self.partition):
            return bool(await self._step())
        return None

    @contextmanager
    def containing(
        self, partition: int | None, but: type[Exception] | tuple[()] = ()
    ) -> Iterator[None]:
        """Keeps a failure from spreading. A step can use it for each partition that it works on.

        Each cause is logged once. An outage is not logged at all, since its monitor reports it.
        """
        try:
            yield
        except but:
            raise
        except ANY_FAILURE as error:
            if not is_outage(error):
                self._note(partition, error)
        else:
            self.causes.pop(partition, None)

    async def run(self) -> None:
        clock, back_off = asyncio.get_running_loop().time, FIRST_BACK_OFF_SECONDS
        while True:
            self._woken.clear()
            began = clock()
            if (more := await self.once()) is not None:
                back_off = FIRST_BACK_OFF_SECONDS
                await self._rest(self.pause, clock() - began, more)
            elif self.partition in self.causes:
                await asyncio.sleep(back_off)
                back_off = min(2 * back_off, LONGEST_BACK_OFF_SECONDS)
            else:
                await self._rest(min(self.pause, OUTAGE_RETRY_SECONDS), clock() - began, False)

    async def _rest(self, pause: float, worked: float, more: bool) -> None:
        """Waits for the next tick. Equal pauses tick together, so partitions share a round trip.

        A job that has more to do, or is woken, still rests for as long as it has worked. So a
        backlog takes half of the CPU at most.
        """
        loop = asyncio.get_running_loop()
        rested = loop.time() + min(worked, pause)
        if not more:
            tick = (loop.time() // pause + 1) * pause + TIMER_SLACK_SECONDS
            timer, rested = loop.call_at(tick, self.wake), min(rested, tick)
            try:
                await self._woken.wait()
            finally:
                timer.cancel()
        await asyncio.sleep(rested - loop.time())

    def _note(self, partition: int | None, error: BaseException) -> None:
        for counter in self._counters:
            counter.inc()
        if self.causes.get(partition) != (cause := cause_of(error) or repr(error)):
            self.causes[partition] = cause
            facts = {"job": self.name, "partition": partition, "cause": cause}
            unexpected = None if isinstance(error, Refusal | StartupError) else error
            log.error("A job failed; trying again.", **facts, exc_info=unexpected)


@asynccontextmanager
async def running(*jobs: Job) -> AsyncIterator[None]:
    for job in jobs:
        job.spawn(job.run())
    try:
        yield
    finally:
        await asyncio.gather(*[job.stop() for job in jobs])


async def run_once(*jobs: Job, seconds: float | None = None) -> None:
    """One step of each, for a server that is starting. A step that takes longer goes on alone."""
    await asyncio.wait([job.spawn(job.once()) for job in jobs], timeout=seconds)


def is_outage(error: BaseException) -> bool:
    """Whether Redis or the archive is away, or Redis is full."""
    return isinstance(error, StoreUnavailable | Exhausted) and not isinstance(error, KeyDamaged)
