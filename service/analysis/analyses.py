"""Queues, charges and caches analyses. Each server process counts and caches for itself."""

import asyncio
import math
import time
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

from cachetools import LRUCache, TTLCache
from prometheus_client import Counter

from rapsheet.domain.analysis.analyse import require_finished
from rapsheet.domain.language import ENGLISH
from rapsheet.domain.refusal import Exhausted, NotNow, Unavailable
from rapsheet.domain.table.entry import Record
from rapsheet.domain.table.state import TableState
from rapsheet.service.analysis.worker import CPU_SECONDS, Outcome, work
from rapsheet.service.core.child_process import ChildProcess
from rapsheet.service.core.sharing import FairQueue, TokenBuckets
from rapsheet.service.core.telemetry import log
from rapsheet.service.locales import text
from rapsheet.service.log.event_store import EventStore
from rapsheet.v1.analysis_pb2 import Analysis

CACHE_BYTES = 16 * 2**20
MOST_QUEUED = 32
MOST_QUEUED_BY_ONE = 4
LONGEST_SECONDS = 5 * CPU_SECONDS  # for rules that hang without using the CPU
FAILURES_KEPT, FAILURE_SECONDS = 1000, 600

ANALYSIS_SECONDS = Counter("rapsheet_analysis_seconds", "CPU time spent on analysing games.")


class _Job(NamedTuple):
    caller: str
    task: asyncio.Task[Outcome]


class Analyses:
    """One game is analysed at a time. Callers take turns, and each pays for the CPU that it uses.

    A job outlives the call that began it, so a caller who timed out finds it done when they retry.
    Games are keyed by their head hash, which covers the id and the whole history.
    """

    def __init__(self, events: EventStore, seconds_a_minute: float) -> None:
        self._events = events
        self._credit = None
        if seconds_a_minute:
            self._credit = TokenBuckets(seconds_a_minute / 60, seconds_a_minute)
        self._queue = FairQueue(1)
        self._jobs: dict[bytes, _Job] = {}
        self._done = LRUCache[bytes, Outcome](CACHE_BYTES, getsizeof=_size)
        self._failed: TTLCache[bytes, Outcome] = TTLCache(FAILURES_KEPT, FAILURE_SECONDS)
        self._process: ChildProcess | None = None

    async def get(self, table: TableState, caller: str, language: str) -> Analysis:
        if self._credit is None:
            raise NotNow("ANALYSIS_DISABLED", text("This server does not analyse games."))
        require_finished(table)
        key = table.head_hash
        if not (outcome := self._done.get(key) or self._failed.get(key)):
            job = self._jobs.get(key) or self._start(table, caller, self._credit)
            outcome = await asyncio.shield(job.task)
        if outcome.failure:
            message = text("The analysis of this game has failed; the server's log says why.")
            raise NotNow("ANALYSIS_FAILED", message)
        return Analysis.FromString(outcome.by_language.get(language, outcome.by_language[ENGLISH]))

    def close(self) -> None:
        for job in self._jobs.values():
            job.task.cancel()
        self._end_process()

    def _start(self, table: TableState, caller: str, credit: TokenBuckets) -> _Job:
        queued = sum(job.caller == caller for job in self._jobs.values())
        if seconds := max(credit.wait_for(caller), queued >= MOST_QUEUED_BY_ONE):
            wait = math.ceil(seconds * 1000)
            message = text("Too many analyses; try again in {wait} ms.", wait=wait)
            raise Exhausted("RATE_LIMITED", message, retry_after_millis=wait)
        if len(self._jobs) >= MOST_QUEUED:
            message = text("This server is too busy; send this again in a moment.")
            raise Unavailable("OVERLOADED", message)
        task = asyncio.create_task(self._run(table, caller, credit))
        # If all its callers have gone, nobody else collects its error.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return self._jobs.setdefault(table.head_hash, _Job(caller, task))

    async def _run(self, table: TableState, caller: str, credit: TokenBuckets) -> Outcome:
        try:
            async with self._queue.slot(caller):
                outcome = await self._analyse(table)
        finally:
            del self._jobs[table.head_hash]
        credit.take(caller, outcome.seconds)
        ANALYSIS_SECONDS.inc(outcome.seconds)
        if outcome.failure:
            log.warning("analysis failed", game_id=table.id, cause=outcome.failure)
            self._failed[table.head_hash] = outcome
        elif _size(outcome) <= CACHE_BYTES:
            self._done[table.head_hash] = outcome
        return outcome

    async def _analyse(self, table: TableState) -> Outcome:
        pages = self._events.pages(table.id, 1, table.version)
        records = [_picklable(stored.record) async for page in pages for stored in page]
        if self._process is None:
            self._process = ChildProcess()
        began = time.monotonic()
        try:
            async with asyncio.timeout(LONGEST_SECONDS):
                return await self._process.call(work, table.id, records)
        except (BrokenProcessPool, TimeoutError):
            self._end_process()
            cause = f"its process died, or took more than {CPU_SECONDS} s"
            return Outcome({}, min(time.monotonic() - began, CPU_SECONDS), cause)

    def _end_process(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None


def _picklable(record: Record) -> Record:
    return record._replace(hidden=list(record.hidden))  # protobuf's own lists are not


def _size(outcome: Outcome) -> int:
    return 500 + sum(map(len, outcome.by_language.values()))  # with Python's own overhead
