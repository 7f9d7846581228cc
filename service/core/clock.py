"""The time that all replicas share, in the unit that events and due times use.

It follows Redis's clock, so that a replica whose own clock is wrong costs no player a turn.
"""

import time

_offset_nanos = time.time_ns() - time.monotonic_ns()


def now_millis() -> int:
    return (time.monotonic_ns() + _offset_nanos) // 1_000_000


def adjust(shared_nanos: int, asked_at: int, answered_at: int) -> None:
    """Takes in a reading of the shared clock, made between two readings of `time.monotonic_ns`.

    The clock moves only as far as it must to agree, so a slow round trip does not disturb it.
    """
    global _offset_nanos
    _offset_nanos = min(max(_offset_nanos, shared_nanos - answered_at), shared_nanos - asked_at)


def millis(seconds: float) -> int:
    return round(seconds * 1000)
