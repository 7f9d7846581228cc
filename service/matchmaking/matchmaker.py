"""Keeps this process's seeks alive in Redis, and matches those of all replicas."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from rapsheet.domain.matching import Group, form_groups, surplus
from rapsheet.domain.refusal import Refusal
from rapsheet.service.core import metrics
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.matchmaking.seeks import SeekState
from rapsheet.service.store import Store
from rapsheet.storage.v1.ledger_pb2 import StoredMatch, StoredSeek

PAUSE_SECONDS = 0.2
LEASE, LEASE_MILLIS = "seeks.lease", 1000
RENEWED_AT_ONCE = 128
MAX_WAITING = 2000


@dataclass(eq=False)
class Seeker:
    """One FindGame stream. `wake` is called when `state` changes."""

    seek: StoredSeek
    wake: Callable[[], None]
    state: SeekState | StoredMatch = SeekState.WAITING


class Matchmaker:
    """It sends Redis nothing while no stream here waits.

    The lease saves double work. It is the claim's check that matches nobody twice.
    """

    def __init__(self, store: Store, randomness: Randomness) -> None:
        self._randomness = randomness
        self._store = store
        self._seekers: set[Seeker] = set()
        self._gone: list[StoredSeek] = []
        self._any_gone = asyncio.Event()

    @asynccontextmanager
    async def seeking(self, seeker: Seeker) -> AsyncIterator[None]:
        """The player waits for as long as this is open."""
        metrics.SEEKERS.inc()
        try:
            [seeker.state] = await self._store.seeks.renew(
                [seeker.seek], self._store.clock.now(), new=True
            )
            self._seekers.add(seeker)
            yield
        finally:
            # The loop withdraws it, since this task may have been cancelled.
            metrics.SEEKERS.dec()
            self._seekers.discard(seeker)
            self._gone.append(seeker.seek)
            self._any_gone.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._withdraw_gone())
            while True:
                await asyncio.sleep(PAUSE_SECONDS)
                if self._seekers:
                    with suppress(Refusal):  # the monitor reports an outage of Redis
                        await self._renew()
                        if await self._match():
                            await self._renew()

    async def _withdraw_gone(self) -> None:
        while True:
            await self._any_gone.wait()
            self._any_gone.clear()
            gone, self._gone = self._gone, []
            # One that fails is not renewed any more, so it lapses.
            await asyncio.gather(*map(self._store.seeks.withdraw, gone), return_exceptions=True)

    async def _renew(self) -> None:
        async for some in self._store.slicer.slices(list(self._seekers), RENEWED_AT_ONCE):
            waiting = [s for s in some if s in self._seekers and s.state is SeekState.WAITING]
            if not waiting:
                continue
            states = await self._store.seeks.renew(
                [each.seek for each in waiting], self._store.clock.now()
            )
            for seeker, state in zip(waiting, states, strict=True):
                if state is not SeekState.WAITING:
                    seeker.state = state
                    seeker.wake()

    async def _match(self) -> bool:
        """Returns whether any seek has ended. It matches first, and only then makes room."""
        if not await self._store.leases.take_or_renew(LEASE, LEASE_MILLIS):
            return False
        now = self._store.clock.now()
        seeks = await self._store.seeks.waiting(now)
        groups = list(form_groups(seeks, now))
        seated = {seek.player_id for group in groups for seek in group}
        left = [seek for seek in seeks if seek.player_id not in seated]
        drops = map(
            self._store.seeks.drop,
            surplus(left, MAX_WAITING, self._randomness.generator("surplus", now)),
        )
        return any(await asyncio.gather(*map(self._claim, groups), *drops))

    async def _claim(self, group: Group) -> bool:
        seats = [seek.player_id for seek in group] + [""] * (group[0].seat_count - len(group))
        match_id = self._randomness.new_id()
        self._randomness.generator("seats", match_id).shuffle(seats)
        match = StoredMatch(id=match_id, player_ids=seats)
        claimed = await self._store.seeks.claim(group, match)
        metrics.MATCHES.inc(claimed)
        return claimed
