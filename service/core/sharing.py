"""Shares a resource between callers: by rate, by room, or by turn. Each process counts alone."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

SWEEP_AT_KEYS = 10_000
Item = TypeVar("Item")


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


class Shares(Generic[Item]):
    """Room for what callers hold open, such as streams and connections.

    Anyone may use free room. Once there is none, whoever holds the most gives way to others.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._holder_of: dict[Item, str] = {}
        self._held: dict[str, dict[Item, None]] = {}  # oldest first
        self._holders_with: dict[int, set[str]] = defaultdict(set)  # by how many they hold
        self._most = 0

    def add(self, holder: str, item: Item) -> Item | None:
        """Returns what to close for lack of room: None, another holder's newest, or this item."""
        displaced = None
        if len(self._holder_of) >= self._capacity:
            if self._most <= len(self._held.get(holder, ())) + 1:
                return item
            largest = next(iter(self._holders_with[self._most]))
            self.remove(displaced := next(reversed(self._held[largest])))
        self._holder_of[item] = holder
        held = self._held.setdefault(holder, {})
        held[item] = None
        self._recount(holder, len(held) - 1, len(held))
        return displaced

    def remove(self, item: Item) -> None:
        """Does nothing for an item that has given way."""
        if (holder := self._holder_of.pop(item, None)) is not None:
            held = self._held[holder]
            del held[item]
            if not held:
                del self._held[holder]
            self._recount(holder, len(held) + 1, len(held))

    def _recount(self, holder: str, before: int, after: int) -> None:
        self._holders_with[before].discard(holder)
        if after:
            self._holders_with[after].add(holder)
        if not self._holders_with[before]:
            del self._holders_with[before]
        if after > self._most or self._most not in self._holders_with:
            self._most = after


class FairQueue:
    """A semaphore that serves its waiters round-robin by key, so that no key can hog it."""

    def __init__(self, slots: int) -> None:
        self._free = slots
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def slot(self, key: str) -> AsyncIterator[None]:
        if self._free:
            self._free -= 1
        else:
            granted: asyncio.Future[None] = asyncio.Future()
            self._waiting.setdefault(key, deque()).append(granted)
            try:
                await granted
            except asyncio.CancelledError:
                if not granted.cancelled():
                    self._release()
                raise
        try:
            yield
        finally:
            self._release()

    def _release(self) -> None:
        while self._waiting:
            key = next(iter(self._waiting))
            queue = self._waiting.pop(key)
            granted = queue.popleft()
            if queue:
                self._waiting[key] = queue  # at the back
            if not granted.cancelled():
                return granted.set_result(None)
        self._free += 1
        return None
