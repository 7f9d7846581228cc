"""Imported once by the process from which each run is forked, so that a save shows sooner."""

import gc

from rapsheet.service.api.endpoints import find_endpoints
from rapsheet.service.dev import child  # noqa: F401

find_endpoints()  # imports the handlers
gc.freeze()  # or each run's first collections would copy all these pages
