"""Each test has one seed, which decides all ids, dice and bots' moves."""

import os
import uuid
import zlib
from functools import partial
from itertools import count
from random import Random
from types import SimpleNamespace

from rapsheet.client.calls import games
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.runtime import server

RANDOMNESS = Randomness()  # of all servers in this process, so that no two make the same id
_children = Random()


def seed_of(test_name):
    return int(os.environ.get("TEST_SEED") or zlib.crc32(test_name.encode()))


def reseed(*seed):
    """From now on, this process draws what follows from these values."""
    RANDOMNESS.__init__(repr(seed))
    _children.seed(repr((seed, "children")))
    uuid.os = SimpleNamespace(urandom=Random(repr((seed, "commands"))).randbytes)
    games.token_bytes = Random(repr((seed, "client seeds"))).randbytes


def for_a_child():
    """A function that seeds the next process. A game has the same dice there as it would here."""
    return partial(_seed_child, RANDOMNESS._seed, _children.getrandbits(64))


def _seed_child(inherited, own):
    reseed(own)
    RANDOMNESS._seed, RANDOMNESS._ids = inherited, count(own)
    serving = server.serving
    server.serving = lambda *given, **named: serving(*given, **named | {"randomness": RANDOMNESS})
