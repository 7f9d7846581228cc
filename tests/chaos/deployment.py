"""What the deployments share: two replicas, and the means to wait for a fault's effect."""

import math
import tempfile
import threading
import time
from pathlib import Path

from tests.chaos.replica import Replica

EFFECT_SECONDS = 150  # by then a table that cannot go on has said why


class NoEffect(Exception):
    """A fault did not have the effect that shows it struck, or the servers did not recover."""


class Deployment:
    """A subclass has a method for each of its `FAULTS`, which returns once it has seen the effect
    and has undone the cause.
    """

    FAULTS = ()  # (name, method) pairs
    # Writes are paused for the check that follows a restart of Redis, or until it has a replica.
    EXPECTED_ERRORS = ("Redis does not answer.", "Writes are paused.")
    RETRIED_REASONS = ()  # refusals that clients wait out, besides those of unknown outcome
    MAY_UNDO_WRITES = False  # so that a reader can be told that its history has diverged

    def __init__(self, stack, random, patch):
        self.replicas = []
        self.alive = []  # the APIs that a load balancer would offer
        self.tables = []
        self.abandoned = threading.Event()  # set when a client gives up
        self.full_speed = threading.Event()  # otherwise players pause before each move
        self.no_loss = threading.Lock()  # no restore undoes what is written or read under it
        self.answers_to_lose = threading.Semaphore(0)
        self.answers_lost = 0
        self.pauses = []  # the seconds for which the loss of one of two replicas stopped writes
        self._stack, self._random, self._patch = stack, random, patch
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="chaos-")))

    def play(self, moves, seconds=math.inf):
        """Has the tables make `moves` at full speed, or as many as they can in `seconds`."""
        due, give_up = self._moves() + moves, time.monotonic() + seconds
        self.full_speed.set()
        try:
            self.expect("moves", lambda: self._moves() >= due or time.monotonic() > give_up)
        finally:
            self.full_speed.clear()

    def expect(self, what, check):
        give_up, pause = time.monotonic() + EFFECT_SECONDS, 0.01
        while not check():
            if self.abandoned.is_set() or time.monotonic() > give_up:
                raise NoEffect(f"waited in vain for {what}")
            time.sleep(pause := min(pause * 1.2, 0.1))

    def logs(self):
        return {f"replica-{n}": each.server.log_path for n, each in enumerate(self.replicas)}

    def _add_replica(self, *options, patch=""):
        folder = self._folder / f"replica-{len(self.replicas)}"
        self.replicas.append(replica := Replica(self._stack, folder, options, patch + self._patch))
        self.alive.append(replica.api)
        return replica

    def _await_recovery(self):
        for replica in self.replicas:
            self.expect("a replica to reach Redis", replica.reaches_redis)

    def _moves(self):
        return sum(table.moves for table in self.tables)
