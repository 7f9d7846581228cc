"""Keeps this process's seeks alive in Redis, and matches those of all replicas."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from prometheus_client import Counter

from rapsheet.domain.matching import Group, form_groups, surplus
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.pacing import TimeSlicer
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.core.telemetry import gauge
from rapsheet.service.matchmaking.seeks import Seeks, SeekState
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.leases import Lease
from rapsheet.storage.v1.ledger_pb2 import StoredMatch, StoredSeek

PAUSE_SECONDS = 0.2
WITHDRAWAL_SECONDS = 60  # that job is woken when there is one
LEASE_SECONDS = 1
RENEWED_AT_ONCE = 128
MAX_WAITING = 2000

SEEKERS = gauge("rapsheet_seekers", "Open FindGame streams.", of_workers="livesum")
MATCHES = Counter("rapsheet_matches", "Tables that quick match has filled.")


@dataclass(eq=False)
class Seeker:
    """One FindGame stream. `wake` is called when `state` changes."""

    seek: StoredSeek
    wake: Callable[[], None]
    state: SeekState | StoredMatch = SeekState.WAITING


class Matchmaker:
    """It sends Redis nothing while no stream here waits.

    The lease only saves double work: the claim's check ensures that nobody is matched twice.
    """

    def __init__(
        self, database: Database, slicer: TimeSlicer, clock: Clock, randomness: Randomness
    ) -> None:
        self._withdrawals = Job("withdrawals", self._withdraw_gone, WITHDRAWAL_SECONDS)
        self.jobs = Job("matchmaker", self._step, PAUSE_SECONDS), self._withdrawals
        self._seeks = Seeks(database)
        self._lease = Lease(database, "seeks.lease", LEASE_SECONDS)
        self._slicer = slicer
        self._clock = clock
        self._randomness = randomness
        self._seekers: set[Seeker] = set()
        self._gone: list[StoredSeek] = []

    @asynccontextmanager
    async def seeking(self, seeker: Seeker) -> AsyncIterator[None]:
        """The player waits for as long as this is open."""
        SEEKERS.inc()
        try:
            [seeker.state] = await self._seeks.renew([seeker.seek], self._clock.now(), new=True)
            self._seekers.add(seeker)
            yield
        finally:
            # A job withdraws it, since this task may have been cancelled.
            SEEKERS.dec()
            self._seekers.discard(seeker)
            self._gone.append(seeker.seek)
            self._withdrawals.wake()

    async def _step(self) -> None:
        if self._seekers:
            await self._renew()
            if await self._match():
                await self._renew()

    async def _withdraw_gone(self) -> None:
        """A seek whose withdrawal fails is not renewed any more, so it lapses."""
        gone, self._gone = self._gone, []
        await asyncio.gather(*map(self._seeks.withdraw, gone))

    async def _renew(self) -> None:
        async for some in self._slicer.slices(list(self._seekers), RENEWED_AT_ONCE):
            waiting = [s for s in some if s in self._seekers and s.state is SeekState.WAITING]
            if not waiting:
                continue
            states = await self._seeks.renew([each.seek for each in waiting], self._clock.now())
            for seeker, state in zip(waiting, states, strict=True):
                if state is not SeekState.WAITING:
                    seeker.state = state
                    seeker.wake()

    async def _match(self) -> bool:
        """Matches the seeks, and drops those past the limit. Returns whether any has ended."""
        if not await self._lease.take():
            return False
        now = self._clock.now()
        seeks = await self._seeks.waiting(now)
        groups = list(form_groups(seeks, now))
        seated = {seek.player_id for group in groups for seek in group}
        left = [seek for seek in seeks if seek.player_id not in seated]
        random = self._randomness.generator("surplus", now)
        drops = map(self._seeks.drop, surplus(left, MAX_WAITING, random))
        return any(await asyncio.gather(*map(self._claim, groups), *drops))

    async def _claim(self, group: Group) -> bool:
        seats = [seek.player_id for seek in group] + [""] * (group[0].seat_count - len(group))
        match_id = self._randomness.new_id()
        self._randomness.generator("seats", match_id).shuffle(seats)
        match = StoredMatch(id=match_id, player_ids=seats)
        claimed = await self._seeks.claim(group, match)
        MATCHES.inc(claimed)
        return claimed
