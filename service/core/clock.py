"""The time that all replicas share, in the unit that events and due times use."""

import time


class Clock:
    """Follows Redis's clock, so that a replica whose own clock is wrong costs no player a turn."""

    def __init__(self) -> None:
        self.ahead = 0  # of Redis's, in milliseconds; only `advance` changes it
        self._offset_nanos = time.time_ns() - time.monotonic_ns()

    def now(self) -> int:
        """In Unix milliseconds."""
        return (time.monotonic_ns() + self._offset_nanos) // 1_000_000 + self.ahead

    def adjust(self, redis_nanos: int, asked_at: int, answered_at: int) -> None:
        """Takes in a reading of Redis's clock, made between two readings of `time.monotonic_ns`.

        The clock moves only as far as it must to agree, so a slow round trip does not disturb it.
        """
        earliest, latest = redis_nanos - answered_at, redis_nanos - asked_at
        self._offset_nanos = min(max(self._offset_nanos, earliest), latest)

    def advance(self, seconds: float) -> None:
        """Skips time, for tests. Deadlines pass and tokens expire, and it is no outage."""
        self.ahead += millis(seconds)


def millis(seconds: float) -> int:
    return round(seconds * 1000)
