"""Starts a call, and proves that the server holds it before a test lets the read models move."""

import asyncio
import time
from collections import Counter

from rapsheet.service.readmodels.generation import CHECKPOINT_ROW

POLLS = 3


async def start_waiting_call(site, call, **fields):
    """A task for the call's answer, returned once the server is seen waiting for a read model."""
    with site.redis.client.monitor() as monitor:
        answer = asyncio.create_task(asyncio.to_thread(call, **fields))
        await asyncio.to_thread(_until_one_checkpoint_is_polled, monitor, answer)
    return answer


def _until_one_checkpoint_is_polled(monitor, answer):
    """The server's metrics read every model's checkpoint alike; a waiting call reads just one."""
    reads, give_up = Counter(), time.monotonic() + 60
    while time.monotonic() < give_up:
        assert not answer.done(), f"the call did not wait: {answer!r}"
        name, *arguments = monitor.next_command()["command"].split(" ")
        if name == "HGET" and arguments[-1] == CHECKPOINT_ROW and ":live:" in arguments[0]:
            reads[arguments[0]] += 1
            most, second, *_ = [*sorted(reads.values(), reverse=True), 0]
            if most - second >= POLLS:
                return
    raise AssertionError("the server never waited for a read model")
