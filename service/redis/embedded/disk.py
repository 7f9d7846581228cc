"""Measures the room that the embedded Redis has left on its disk."""

import resource
import shutil
from pathlib import Path
from typing import NamedTuple

MIB = 2**20


class DiskSpace(NamedTuple):
    free: int
    total: int
    aof_size: int

    @property
    def game_reserve(self) -> int:
        """With less free, new games are refused, so that running ones can finish."""
        return min(128 * MIB, self.total // 10)

    @property
    def write_reserve(self) -> int:
        """With less free, all writes are refused: Redis exits if one fails."""
        return self.game_reserve // 8


def disk_space(data_dir: Path) -> DiskSpace | None:
    """None if it cannot be measured just now. A limit on file size counts as a small disk."""
    try:
        total, _, free = shutil.disk_usage(data_dir)
        sizes = [file.stat().st_size for file in data_dir.glob("appendonlydir/*")]
    except OSError:
        return None
    if (limit := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != resource.RLIM_INFINITY:
        total, free = min(total, limit), min(free, limit - max(sizes, default=0))
    return DiskSpace(free, total, sum(sizes))
