"""The example of simultaneous moves, from its folder."""

import sys
from importlib import import_module

from tests.support.plugins import EXAMPLES

sys.path.insert(0, str(EXAMPLES / "gavel"))
Gavel = import_module("rapsheet_gavel").Gavel
pb = import_module("rapsheet_gavel.gavel_pb2")
