"""Schedules the runner's passes: often enough to keep up, and seldom enough to batch."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.log.follower import FeedPoller
from rapsheet.service.readmodels.runner import PassResult, Runner
from rapsheet.service.readmodels.status import Progress, publish, read_statuses
from rapsheet.service.store import Store

BATCH_SECONDS = 0.2
SHORTEST_PAUSE = 0.01
STATUS_SECONDS = 2.0

Outcome = TypeVar("Outcome")


class RunnerLoop:
    def __init__(self, store: Store, runner: Runner, feed_poller: FeedPoller) -> None:
        self._store = store
        self._runner = runner
        self._feed_poller = feed_poller
        self._pass_requested = asyncio.Event()
        self._failing: set[str] = set()

    async def run(self, apply: bool = True) -> None:
        """Keeps the read models and their metrics current; without `apply`, only the metrics."""
        async with asyncio.TaskGroup() as group:
            if apply:
                group.create_task(self.build())
                group.create_task(self.follow())
            group.create_task(self.report())

    def request_pass(self) -> None:
        self._pass_requested.set()

    async def follow(self) -> None:
        """Applies new commits to the live models."""
        settled = None
        while True:
            heads, outcome = list(self._feed_poller.cursors), None
            if heads != settled or self._pass_requested.is_set():
                self._pass_requested.clear()
                outcome = await self._try("follow", self._runner.follow)
                settled = heads if outcome is PassResult.DONE else None
            await asyncio.sleep(SHORTEST_PAUSE)
            if outcome is not PassResult.MORE:
                with suppress(TimeoutError):
                    async with asyncio.timeout(BATCH_SECONDS):
                        await self._pass_requested.wait()

    async def build(self) -> None:
        """Builds the models that are missing, outdated or diverged."""
        while True:
            began = time.monotonic()
            outcome = await self._try("build", self._runner.build)
            # Pause for as long as the pass took, so that a build uses half of the CPU at most.
            worked = min(time.monotonic() - began, BATCH_SECONDS)
            rests = {PassResult.MORE: worked, PassResult.BLOCKED: BATCH_SECONDS}
            await asyncio.sleep(rests.get(outcome or PassResult.BLOCKED, STATUS_SECONDS))

    async def report(self) -> None:
        """Updates the metrics, and requests a pass for a model that is halted or out of step."""
        while True:
            if statuses := await self._try(
                "status", lambda: read_statuses(self._store, self._runner)
            ):
                publish(statuses)
                if any(
                    each.live and (each.halts or self._out_of_step(each.live)) for each in statuses
                ):
                    self.request_pass()
            await asyncio.sleep(STATUS_SECONDS)

    def _out_of_step(self, model: Progress) -> bool:
        """Whether the model is behind, or has applied a commit that was lost before any poll."""
        seen = sum(cursor.position for cursor in self._feed_poller.cursors)
        return model.lag_commits > 0 or model.applied_commits > seen

    async def _try(self, name: str, step: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
        """Runs a step. Returns None if Redis is down or full, and logs that once per outage."""
        try:
            outcome = await step()
        except Refusal as refusal:
            if not self._failing:
                cause = refusal.cause if isinstance(refusal, StoreUnavailable) else refusal
                log.warning("The projections are waiting for Redis.", cause=str(cause)[:200])
            self._failing.add(name)
            return None
        self._failing.discard(name)
        return outcome
