"""The example game, from its folder: it is not installed beside the built-in games."""

import sys
from importlib import import_module

from tests.support.plugins import EXAMPLES

sys.path.insert(0, str(EXAMPLES / "pig"))
Pig = import_module("rapsheet_pig").Pig
pb = import_module("rapsheet_pig.pig_pb2")
