"""Sends the service's log to the command or the server that is running in this thread.

The product sets up logging once for a whole process. Here many commands and servers share one.
"""

import logging
import sys
from contextlib import redirect_stderr
from contextvars import ContextVar

from rapsheet.service.commands import common
from rapsheet.service.core.telemetry import configure_logging

log_file = ContextVar("log_file", default=None)


class _Router:
    def __getattr__(self, name):
        return getattr(log_file.get() or sys.stderr, name)

    def isatty(self):
        return False


with redirect_stderr(_Router()):
    configure_logging("info")
logging.root.handlers.clear()  # pytest collects what libraries log
logging.captureWarnings(False)
common.configure_logging = lambda level: None
