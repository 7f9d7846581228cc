"""Token buckets, for the rate limits on callers and on bots. Each process counts for itself."""

import time

SWEEP_AT_KEYS = 10_000


class TokenBuckets:
    """A bucket for each key, which holds `burst` tokens and refills by `rate` a second.

    Only the time at which a bucket is full again is kept, and a full bucket is forgotten.
    """

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst_seconds = burst / rate
        self._full_at: dict[str, float] = {}
        self._sweep_at = SWEEP_AT_KEYS

    def wait_for(self, key: str, tokens: float = 0) -> float:
        """The seconds until the bucket holds that many tokens; 0 if it does now."""
        full_in = max(0, self._full_at.get(key, 0) - time.monotonic())
        return max(0, full_in + tokens / self._rate - self._burst_seconds)

    def take(self, key: str, tokens: float) -> float:
        """Takes the tokens, on credit if need be. Returns the seconds until that debt is paid."""
        now = time.monotonic()
        if len(self._full_at) >= self._sweep_at:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
            self._sweep_at = max(SWEEP_AT_KEYS, 2 * len(self._full_at))
        full_at = self._full_at[key] = max(self._full_at.get(key, 0), now) + tokens / self._rate
        return max(0, full_at - now - self._burst_seconds)

    def try_take(self, key: str) -> float:
        """Takes one token and returns 0, or else returns the seconds until there is one."""
        if not (wait := self.wait_for(key, 1)):
            self.take(key, 1)
        return wait
