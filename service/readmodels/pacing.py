"""When the runner runs: often enough to keep up, seldom enough to work in batches."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from rapsheet.domain.refusal import Refusal
from rapsheet.service.logs import log
from rapsheet.service.readmodels.runner import Pass, Runner
from rapsheet.service.readmodels.status import Progress, publish, survey
from rapsheet.service.store.database import StoreUnavailable
from rapsheet.service.store.opening import Store
from rapsheet.service.tail import Tail

BATCH_SECONDS = 0.2
SHORTEST_PAUSE = 0.01
SURVEY_SECONDS = 2.0

Outcome = TypeVar("Outcome")


class Pacer:
    def __init__(self, store: Store, runner: Runner, tail: Tail) -> None:
        self._store = store
        self._runner = runner
        self._tail = tail
        self._hurried = asyncio.Event()
        self._failing: set[str] = set()

    def hurry(self) -> None:
        self._hurried.set()

    async def follow(self) -> None:
        settled = None
        while True:
            heads, outcome = list(self._tail.cursors), None
            if heads != settled or self._hurried.is_set():
                self._hurried.clear()
                outcome = await self._try("follow", self._runner.follow)
                settled = heads if outcome is Pass.DONE else None
            await asyncio.sleep(SHORTEST_PAUSE)
            if outcome is not Pass.MORE:
                with suppress(TimeoutError):
                    async with asyncio.timeout(BATCH_SECONDS):
                        await self._hurried.wait()

    async def build(self) -> None:
        while True:
            began = time.monotonic()
            outcome = await self._try("build", self._runner.build)
            # A build rests as long as it has worked, which leaves the games their share.
            worked = min(time.monotonic() - began, BATCH_SECONDS)
            rests = {Pass.MORE: worked, Pass.BLOCKED: BATCH_SECONDS}
            await asyncio.sleep(rests.get(outcome or Pass.BLOCKED, SURVEY_SECONDS))

    async def report(self) -> None:
        """Sets the gauges, and has a model that is out of step with the feeds tried again."""
        while True:
            if statuses := await self._try("survey", lambda: survey(self._store, self._runner)):
                publish(statuses)
                if any(
                    each.live and (each.halts or self._off_head(each.live)) for each in statuses
                ):
                    self.hurry()
            await asyncio.sleep(SURVEY_SECONDS)

    def _off_head(self, model: Progress) -> bool:
        """Behind, or ahead: a commit can be applied and then lost before the tail has seen it."""
        seen = sum(cursor.position for cursor in self._tail.cursors)
        return model.lag_commits > 0 or model.applied_commits > seen

    async def _try(self, name: str, step: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
        """None if Redis is down or full, which is logged once each time that it begins."""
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
