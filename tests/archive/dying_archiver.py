"""Archives a Redis, and is killed before its Nth step: for each N on standard input.

A step is a command to Redis, or a write, sync, rename or read in the archive. Each run is a fork,
which spares starting Python again, and its exit code is printed.
"""

import asyncio
import os
import signal
import sys
from itertools import count
from pathlib import Path

from rapsheet.service.redis.database import Database
from tests.archive.scenes import archive_all, opened

STEPS = [
    (Database, "_send"),
    (os, "fsync"),
    (Path, "write_bytes"),
    (Path, "rename"),
    (Path, "read_bytes"),
]


def die_at(fatal):
    steps = count(1)

    def counted(step):
        def call(*arguments):
            if next(steps) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)
            return step(*arguments)

        return call

    for owner, name in STEPS:
        setattr(owner, name, counted(getattr(owner, name)))


async def archive(redis_url, folder):
    async with opened(redis_url, folder) as store:
        await archive_all(store)


if __name__ == "__main__":
    for line in sys.stdin:
        if not (child := os.fork()):
            die_at(int(line))
            asyncio.run(archive(*sys.argv[1:]))
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
