"""Refuses to use gRPC in a forked child in which it would hang or crash.

`grpc.aio` has one polling thread for as long as any of its objects exists. A child inherits the
objects without the thread, and cannot start another.
"""

import os
import threading

POLLER_THREAD = "_poll_wrapper"  # gRPC has no public way to ask whether it is running

_poller_was_running = False
_poller_lost = False


def is_grpc_usable() -> bool:
    return not _poller_lost


def require_usable_grpc() -> None:
    if _poller_lost:
        raise RuntimeError(
            "This process was forked after its parent had used a client, and gRPC does not survive"
            ' a fork. Fork before the first call, or use multiprocessing.get_context("spawn").'
        )


def _before_fork() -> None:
    global _poller_was_running
    _poller_was_running = any(POLLER_THREAD in thread.name for thread in threading.enumerate())


def _in_child() -> None:
    global _poller_lost
    _poller_lost |= _poller_was_running


if hasattr(os, "register_at_fork"):  # Windows has no fork
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)
