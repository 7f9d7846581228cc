"""A function for `test_cores.py`, in a module that workers import quickly."""

import os

from rapsheet.domain.refusal import NotFound


def process_id(item):
    if item == "refused":
        raise NotFound("NO_SUCH_GAME", "An error that does not pickle.")
    return item, os.getpid()
