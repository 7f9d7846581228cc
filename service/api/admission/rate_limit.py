"""Limits on how often a caller may call, and make guests. Each process counts for itself."""

import math

from rapsheet.domain.refusal import Exhausted
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.token_buckets import TokenBuckets
from rapsheet.service.locales import text


def rate_limited(what: str, seconds: float) -> Exhausted:
    wait = math.ceil(seconds * 1000)
    message = text("Too many {what}; try again in {wait} ms.", what=what, wait=wait)
    return Exhausted("RATE_LIMITED", message, retry_after_millis=wait)


class RateLimit:
    """Lets each caller do `amount` things in `seconds`, at once or spread out."""

    def __init__(self, amount: float, seconds: float, what: str) -> None:
        self._buckets = TokenBuckets(amount / seconds, max(amount, 1))
        self._what = what

    def spend(self, caller: str) -> None:
        if wait := self._buckets.try_take(caller):
            raise rate_limited(self._what, wait)


class RateLimits:
    def __init__(self, settings: CoreSettings) -> None:
        self.calls = RateLimit(settings.call_rate, 1, text("calls"))
        self.guests = RateLimit(settings.guest_rate, 60, text("new guests"))
