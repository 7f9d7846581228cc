"""The example game as a plug-in whose bots misbehave."""

import sys
import time

from rapsheet_pig import Pig, greedy


def hang(position, random):
    time.sleep(3600)


class FaultyPig(Pig):
    name = "faulty"
    bots = {  # noqa: RUF012
        "greedy": greedy,
        "hang": hang,
        "raise": lambda position, random: 1 / 0,
        "exit": lambda position, random: sys.exit(1),
        "illegal": lambda position, random: None,
    }
