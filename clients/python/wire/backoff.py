"""Decides whether a failed call is tried again, and waits until then."""

import asyncio
import random
from time import monotonic

from rapsheet.domain.refusal import Refusal, Unavailable

FIRST_PAUSE, MAX_PAUSE = 0.05, 2.0

_JITTER = random.SystemRandom()  # leaves the caller's seeded `random` alone


class Backoff:
    """Exponential backoff with jitter, which gives up after `patience` seconds of failures.

    The first `free_retries` are immediate and do not count, so that every address is tried. A
    refusal with the `final` reason gets no others.
    """

    def __init__(self, patience: float, free_retries: int, final: str | None = None) -> None:
        self._final = final
        self._patience = patience
        self._free_retries = free_retries
        self.reset()

    def reset(self) -> None:
        self._give_up_at: float | None = None
        self._pause = FIRST_PAUSE
        self._failures = 0

    async def pause_or_raise(self, failure: Refusal) -> None:
        """Waits for the next attempt, or raises `failure` if a retry cannot succeed in time.

        The pause is added to any wait that the server asks for, so that callers who were told the
        same wait do not all come back at once.
        """
        if not (isinstance(failure, Unavailable) or failure.reason == "RATE_LIMITED"):
            raise failure from None
        self._give_up_at = self._give_up_at or monotonic() + self._patience
        self._failures += 1
        told = _retry_after(failure)
        if not told and self._failures <= self._free_retries:
            return
        left = self._give_up_at - monotonic()
        if left <= told or failure.reason == self._final:
            raise failure from None
        await asyncio.sleep(min(left, told + self._pause * _JITTER.uniform(0.5, 1)))
        self._pause = min(2 * self._pause, MAX_PAUSE)


def _retry_after(failure: Refusal) -> float:
    """The seconds that the server said to wait, or 0."""
    millis = failure.metadata.get("retry_after_millis", "")
    return float(millis) / 1000 if millis.isdecimal() else 0
