"""Plug-ins whose estimates misbehave in the server's analysis process."""

import os
import time
from pathlib import Path

from rapsheet_pig import Pig


class Waiting(Pig):
    """Holds the analysis up until the test makes a file."""

    name = "waiting"

    def estimate_chances(self, state):
        while not Path(os.environ["GO_ON"]).exists():
            time.sleep(0.05)
        return [0.5, 0.5]


class Dying(Pig):
    name = "dying"

    def estimate_chances(self, state):
        os._exit(1)
