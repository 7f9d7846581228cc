"""What a server asks of the operating system: ports, open files, scheduling and signals."""

import asyncio
import gc
import os
import resource
import signal
import socket
import ssl
import sys
from contextlib import suppress

from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import log
from rapsheet.service.settings import Settings
from rapsheet.service.transport.pages import read_theme

PLENTY = 2**20  # Linux's default ceiling; a hard limit may be infinite
# Moves make many objects and almost no cycles, while each full collection walks every open stream.
GC_THRESHOLDS = 50_000, 10, 100
BACKLOG = 2048


def raise_open_file_limit() -> None:
    """Raises it to the hard limit, for connections. Workers and Redis inherit the result."""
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


def use_batch_scheduling() -> None:
    """Sets `SCHED_BATCH`, unless a policy was chosen. Workers and the embedded Redis inherit it.

    Each gRPC message wakes helper threads, which would otherwise interrupt whatever runs on their
    core. This way they wait for their turn, and handle several at once. The CPU share is the same.
    """
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox may forbid it
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def collect_garbage_rarely() -> None:
    """Call it once the server has started, so that collections skip all that it has built."""
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or SIGINT sets from now on."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listen(host: str, port: int, option: str, shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG, reuse_port=shared)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise StartupError(
            f"Cannot listen on {join_address(host, port)}: {cause}. "
            f"Stop what is using it, or give another {option} or --host."
        ) from None


def claim_ports(settings: Settings) -> Settings:
    """Checks the ports and the files given before anything starts, and picks workers' ports."""
    _check_certificate(settings)
    if settings.theme:
        read_theme(settings.theme)
    if settings.workers > 1 and sys.platform != "linux":
        raise StartupError(
            "--workers needs Linux: here, one worker would get every connection. "
            "Leave it out, or run several servers on one --redis, each with its own ports."
        )
    with (
        listen(settings.host, settings.port, "--port") as grpc,
        listen(settings.host, settings.http_port, "--http-port") as http,
    ):
        if settings.workers == 1:
            return settings  # a single server binds port 0 itself, so nobody can take it first
        ports = {"port": grpc.getsockname()[1], "http_port": http.getsockname()[1]}
    return settings.model_copy(update=ports)


def _check_certificate(settings: Settings) -> None:
    if settings.tls_cert:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
        except OSError as error:
            message = f"--tls-cert and --tls-key are not a readable PEM pair: {error.strerror}."
            raise StartupError(message) from None
