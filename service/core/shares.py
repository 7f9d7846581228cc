"""Shares out room for what callers hold open, such as streams and connections."""

from collections import defaultdict
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Shares(Generic[Item]):
    """Anyone may use free room. Once there is none, whoever holds the most gives way to others."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._holder_of: dict[Item, str] = {}
        self._held: dict[str, dict[Item, None]] = {}  # oldest first
        self._holders_with: dict[int, set[str]] = defaultdict(set)  # by how many they hold
        self._most = 0

    def add(self, holder: str, item: Item) -> Item | None:
        """What the caller must close for lack of room: nothing, another's newest, or this item."""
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
