"""Raises the limit on open files. Each connection takes one, and the usual soft limit is 1,024."""

import resource
from contextlib import suppress

from rapsheet.service.core.logging import log

PLENTY = 2**20  # Linux's default ceiling; a hard limit may be infinite


def raise_open_file_limit() -> None:
    """Goes as far as the hard limit allows. Workers and the embedded Redis inherit the result."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = max(soft, PLENTY) if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):  # the kernel may have a lower ceiling of its own
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def warn_of_few_open_files(max_streams: int) -> None:
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < 2 * max_streams:
        log.warning(
            "The limit on open files is below --max-streams for each port, so connections may "
            "run out first. Raise the hard limit (`ulimit -Hn`), or lower --max-streams.",
            open_files=soft,
            max_streams=max_streams,
        )
