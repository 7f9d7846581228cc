"""Asks Linux to switch less often between a server's threads."""

import os
import sys
from contextlib import suppress


def use_batch_scheduling() -> None:
    """Sets `SCHED_BATCH`, unless a policy was chosen. Workers and the embedded Redis inherit it.

    Each gRPC message wakes helper threads, which would otherwise interrupt whatever runs on their
    core. This way they wait for their turn, and handle several at once. The CPU share is the same.
    """
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox may forbid it
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
