"""What the fork server of `processes.py` imports, once, for all the processes that it starts."""

import gc

import pytest  # noqa: F401  (multiprocessing imports the parent's main script in each child)

import tests.support.processes  # noqa: F401
from rapsheet.__main__ import build_app
from rapsheet.support.plugins import installed_games

build_app([])
installed_games()
gc.freeze()  # so that no child copies these pages only to look for garbage in them
