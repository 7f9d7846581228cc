"""Forgets the guests who never played, once all their tokens have expired."""

import asyncio
import time

from rapsheet.domain.refusal import Refusal
from rapsheet.projections import games
from rapsheet.service.core import metrics
from rapsheet.service.core.clock import millis
from rapsheet.service.core.settings import DAY
from rapsheet.service.players.guest_expiry import NEVER
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.store import Store

# How long a call may still be under way after its token has expired.
GRACE_SECONDS = 60
# What is assumed of a token from release 0.1, unless --token-lifetime is longer.
UNKNOWN_LIFETIME = 365 * DAY
RETRY_SECONDS = 60


class IdleGuests:
    """One replica looks through the profiles each day, or as often as tokens expire."""

    def __init__(self, store: Store, read_models: ReadModels, token_lifetime: float) -> None:
        self._store = store
        self._read_models = read_models
        self._lifetime = token_lifetime

    async def run(self) -> None:
        period = min(self._lifetime, DAY)
        while True:
            try:
                # The name keeps a long lease from outlasting a change to a shorter period.
                lease = f"guests.lease:{period:.0f}"
                if await self._store.leases.take_or_renew(lease, millis(period)):
                    await self.sweep()
            except Refusal:
                await asyncio.sleep(min(period, RETRY_SECONDS))
            else:
                await asyncio.sleep(period)

    async def sweep(self) -> None:
        for partition in self._store.keys.partitions:
            began = time.monotonic()
            async for guests in self._store.guest_expiry.guests(partition):
                await self._check(guests)
                await asyncio.sleep(min(time.monotonic() - began, 1) * 3)  # moves come first
                began = time.monotonic()

    async def _check(self, guests: dict[str, int | None]) -> None:
        expiry, now = self._store.guest_expiry, self._store.clock.now() // 1000
        assumed = now + int(max(self._lifetime, UNKNOWN_LIFETIME))
        await asyncio.gather(*[expiry.extend(g, assumed) for g, at in guests.items() if at is None])
        cutoff = now - int(min(self._lifetime, GRACE_SECONDS))
        if expired := [guest for guest, at in guests.items() if at is not None and at <= cutoff]:
            model = await self._read_models.caught_up(games.PROJECTION)
            await asyncio.gather(*[self._settle(model, guest, cutoff) for guest in expired])

    async def _settle(self, model: Generation, guest: str, cutoff: int) -> None:
        expiry = self._store.guest_expiry
        if await model.sort_keys(games.player_prefixes(guest), "", 1):
            await expiry.extend(guest, NEVER)
        else:
            metrics.FORGOTTEN_GUESTS.inc(await expiry.forget(guest, cutoff))
