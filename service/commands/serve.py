"""`rapsheet serve`."""

import signal
from collections.abc import Callable
from contextlib import suppress

import typer

from rapsheet.service.commands.common import with_settings
from rapsheet.service.core.telemetry import log
from rapsheet.service.redis.embedded.data_dir import redis_for_server
from rapsheet.service.runtime import process
from rapsheet.service.runtime.server import Announce, run_server
from rapsheet.service.runtime.workers import run_workers
from rapsheet.service.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(serve)


@with_settings(Settings.model_fields, failure=1)
def serve(settings: Settings) -> None:
    """Serve gRPC and HTTP. Every option is also a variable: --http-port is RAPSHEET_HTTP_PORT."""
    serve_with(settings, run_server if settings.workers == 1 else run_workers)


def serve_with(settings: Settings, run: Callable[[Settings, str, Announce], None]) -> None:
    """Prepares the process and its Redis, and has `run` serve on them."""
    settings = process.claim_ports(settings)
    process.raise_open_file_limit()
    process.use_batch_scheduling()
    scheme = "https" if settings.tls_cert else "http"

    def announce(port: int, http_port: int) -> None:
        http = f"{scheme}://{process.join_address(settings.host, http_port)}"
        log.info("Serving.", grpc=process.join_address(settings.host, port), http=http)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), redis_for_server(settings) as redis_url:
        process.warn_of_few_open_files(settings.max_streams)
        run(settings, redis_url, announce)
