"""Rate limits, as token buckets. Each process counts for itself."""

import math
import time

from cachetools import LRUCache

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.settings import Settings

TRACKED_CALLERS = 100_000


class RateLimit:
    """Lets each caller do `amount` things in `seconds`, at once or spread out."""

    def __init__(self, amount: float, seconds: float, what: str) -> None:
        self._burst = max(amount, 1)
        self._rate = amount / seconds
        self._what = what
        self._buckets: LRUCache[str, list[float]] = LRUCache(TRACKED_CALLERS)

    def spend(self, caller: str) -> None:
        now = time.monotonic()
        try:
            bucket = self._buckets[caller]
        except KeyError:
            bucket = self._buckets[caller] = [self._burst, now]
        left = min(self._burst, bucket[0] + (now - bucket[1]) * self._rate)
        if left < 1:
            wait = math.ceil((1 - left) / self._rate * 1000)
            message = f"Too many {self._what}; try again in {wait} ms."
            raise Exhausted("RATE_LIMITED", message, retry_after_millis=wait)
        bucket[:] = left - 1, now


class RateLimits:
    def __init__(self, settings: Settings) -> None:
        self.calls = RateLimit(settings.call_rate, 1, "calls")
        self.guests = RateLimit(settings.guest_rate, 60, "new guests")
