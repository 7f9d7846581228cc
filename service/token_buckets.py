"""Token buckets, for the rate limits on callers and on bots. Each process counts for itself."""

import time

from cachetools import LRUCache

TRACKED_KEYS = 100_000


class TokenBuckets:
    """A bucket for each key, which holds `burst` tokens and refills by `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst_seconds = burst / rate
        self._full_at: LRUCache[str, list[float]] = LRUCache(TRACKED_KEYS)

    def wait_for(self, key: str, tokens: float = 0) -> float:
        """The seconds until the bucket holds that many tokens; 0 if it does now."""
        full_in = max(0, self._bucket(key)[0] - time.monotonic())
        return max(0, full_in + tokens / self._rate - self._burst_seconds)

    def take(self, key: str, tokens: float) -> float:
        """Takes the tokens, on credit if need be. Returns the seconds until that debt is paid."""
        bucket, now = self._bucket(key), time.monotonic()
        bucket[0] = max(bucket[0], now) + tokens / self._rate
        return max(0, bucket[0] - now - self._burst_seconds)

    def _bucket(self, key: str) -> list[float]:
        """The time at which the bucket is full again, in a list so that it is looked up once."""
        try:
            return self._full_at[key]
        except KeyError:
            return self._full_at.setdefault(key, [0])
