"""Reads a duration as people type it, for every option that takes a time."""

import math
import re
from contextlib import suppress

from rapsheet.domain.refusal import quote

UNITS = {
    0.001: ("ms", "msec", "msecs", "millisecond", "milliseconds"),
    1: ("s", "sec", "secs", "second", "seconds"),
    60: ("m", "min", "mins", "minute", "minutes"),
    3600: ("h", "hr", "hrs", "hour", "hours"),
    86_400: ("d", "day", "days"),
    604_800: ("w", "week", "weeks"),
}
SECONDS = {name: seconds for seconds, names in UNITS.items() for name in names}
PART = re.compile(r"(\d+(?:\.\d+)?|\.\d+) *([a-z]+) *", re.ASCII)


def parse_seconds(text: str) -> float:
    """The seconds in `90`, `2m`, `1h30m` or `14 days`; `ValueError` for anything else."""
    with suppress(ValueError):
        if math.isfinite(seconds := float(text)):
            return seconds
    typed = " ".join(text.lower().split())
    parts = PART.findall(typed)
    if not parts or PART.sub("", typed) or any(unit not in SECONDS for _, unit in parts):
        raise ValueError(
            f"{quote(text)} is not a duration; give seconds, or a time such as 500ms, 2m or 14d"
        )
    return sum(float(number) * SECONDS[unit] for number, unit in parts)
