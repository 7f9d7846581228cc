"""The wall clock, in the unit that events and due times use."""

import time


def now_millis() -> int:
    return time.time_ns() // 1_000_000


def millis(seconds: float) -> int:
    return round(seconds * 1000)
