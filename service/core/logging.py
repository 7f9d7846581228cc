"""Logging to standard error: readable lines on a terminal, and JSON lines anywhere else."""

import logging
import sys
from contextlib import suppress
from typing import TextIO, cast

import structlog
from structlog.typing import FilteringBoundLogger, Processor

from rapsheet.service.core.token_buckets import TokenBuckets
from rapsheet.service.core.tracing import add_trace_id

log: FilteringBoundLogger = structlog.get_logger()
_callers_lines = TokenBuckets(rate=10, burst=500)


def may_log(kind: str) -> bool:
    """Ask before a line that any caller can cause, so that none can fill the disk with them."""
    return log.is_enabled_for(logging.DEBUG) or not _callers_lines.try_take(kind)


class _BestEffortStream:
    """Ignores a failure to write, so that a log on a full disk fails no call and ends no task."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


def configure_logging(level: str) -> None:
    annotate: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        add_trace_id,
    ]
    # Plain tracebacks only: the richer ones print local variables, and so seeds and tokens.
    render: list[Processor] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[*annotate, *render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(cast(TextIO, _BestEffortStream(sys.stderr))),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler()
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(processors=[strip, *annotate, *render])
    )
    logging.basicConfig(level=logging.WARNING, handlers=[libraries], force=True)
    logging.captureWarnings(True)
    for name in ("opentelemetry.trace.span", "opentelemetry.baggage"):
        logging.getLogger(name).setLevel(logging.ERROR)  # they warn of each bad header of a caller
