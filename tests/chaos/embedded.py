"""A server with its embedded Redis on a small disk, a second replica, and their faults."""

import os
import resource
import signal
from contextlib import nullcontext, suppress

import redis

from tests.chaos.deployment import Deployment
from tests.support.disk import filled, has_small_disks, limited, seen_by, servers_on_small_disk

DISK_BYTES = 64 * 2**20
LONGEST_CUT = 4000  # bytes, which is a few commands' worth

# Failures come so close together that the supervisor would soon pause for its longest each time.
SHORT_PAUSES = """
from rapsheet.service.redis.embedded import supervisor as redis_supervisor
redis_supervisor.LONGEST_PAUSE_SECONDS = 0.3
"""


class Embedded(Deployment):
    EXPECTED_ERRORS = (
        *Deployment.EXPECTED_ERRORS,
        "Redis is full: moves are refused until it has more memory or disk space.",
        "Redis has stopped; starting it again.",
        "Redis cannot be started; trying again.",
        "The disk is full: Redis takes no writes until there is room.",
    )
    RETRIED_REASONS = "STORE_FULL", "STORE_NEARLY_FULL"

    def __init__(self, stack, random, patch):
        super().__init__(stack, random, patch)
        (mount := self._folder / "disk").mkdir()
        with servers_on_small_disk(mount, DISK_BYTES) if has_small_disks() else nullcontext():
            self._owner = self._add_replica("--data-dir", mount, patch=SHORT_PAUSES)
        self._pid = self._owner.server.process.pid
        self._disk = seen_by(self._pid, mount)
        url = f"unix://{self._disk}/redis.sock"
        self._add_replica("--redis", url)
        self._redis = stack.enter_context(redis.from_url(url, protocol=2, socket_timeout=30))

    def cut_aof(self):
        """The kernel ends Redis at a limit on file size, partway through a write.

        As after a power cut, the AOF ends at a random byte of what was not yet acknowledged. Redis
        loads a badly repaired file wrongly only at the restart after more play.
        """
        repairs = len(self._owner.alarms("partial write"))

        def cut():  # which may fall between two writes, and then tears nothing
            pid = self._redis_pid()
            limit = self._aof_size() + self._random.randint(1, LONGEST_CUT)
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, limit))
            self.expect("Redis to reach the limit", lambda: self._redis_pid() != pid)
            return len(self._owner.alarms("partial write")) > repairs

        self.expect("the repair of a torn AOF", cut)
        self.play(moves=6)
        pid = self._redis_pid()
        os.kill(pid, self._random.choice([signal.SIGKILL, signal.SIGTERM]))
        self.expect("a second restart", lambda: self._redis_pid() != pid)

    def fill_disk(self):
        def is_refused():
            refusal = self._owner.refusal("CreatePlayer", display_name="Latecomer")
            return refusal and refusal.reason in self.RETRIED_REASONS

        def is_read_only():
            with suppress(redis.RedisError):
                return self._redis.config_get("maxmemory") == {"maxmemory": "1"}

        self.expect("Redis to take writes", lambda: self._redis_pid() and not is_read_only())
        # Where no small disk can be mounted, a limit on file size stands in for a full one.
        size_limit = limited(self._pid, resource.RLIMIT_FSIZE, self._aof_size())
        with filled(self._disk) if has_small_disks() else size_limit:
            self.expect("Redis to refuse writes", is_read_only)
            self.expect("a new guest to be refused", is_refused)
            self._await_recovery()  # of reads

    def exhaust_descriptors(self):
        """Redis dies meanwhile, so that the server needs descriptors to start it and connect."""
        failures, pid = len(self._owner.alarms("Too many open files")), self._redis_pid()
        with limited(self._pid, resource.RLIMIT_NOFILE, 3):
            os.kill(pid, signal.SIGKILL)
            self.expect(
                "the server to run out of descriptors",
                lambda: len(self._owner.alarms("Too many open files")) > failures,
            )
        self._await_recovery()

    def _aof_size(self):
        [aof] = self._disk.glob("appendonlydir/*.incr.aof")
        return aof.stat().st_size

    def _redis_pid(self):
        """Waits until Redis has loaded its data."""
        status = {}

        def is_up():
            with suppress(redis.RedisError):
                status.update(self._redis.info())
                return not status["loading"]

        self.expect("Redis to be started", is_up)
        return status["process_id"]

    FAULTS = (
        ("AOF cut at a random byte, play, second restart", cut_aof),
        ("disk full", fill_disk),
        ("descriptors exhausted", exhaust_descriptors),
    )
