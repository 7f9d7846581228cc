"""Several server processes on the same ports. Each is a replica like any other."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from multiprocessing.connection import Connection, wait

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.telemetry import SHARED_FOLDER_VARIABLE, configure_logging
from rapsheet.service.runtime.server import Announce, run_server
from rapsheet.service.settings import Settings


def run_workers(settings: Settings, redis_url: str, announce: Announce) -> None:
    """Runs the workers. If one dies, all stop, so that the server's supervisor restarts it."""
    context = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
    reports = [context.Pipe(duplex=False) for _ in range(settings.workers)]
    workers = [context.Process(target=_work, args=(settings, redis_url, end)) for _, end in reports]
    with tempfile.TemporaryDirectory(prefix="rapsheet-metrics-") as folder:
        os.environ[SHARED_FOLDER_VARIABLE] = folder
        try:
            for worker, (_, end) in zip(workers, reports, strict=True):
                worker.start()
                end.close()
            for report, _ in reports:
                if failure := report.recv():
                    raise StartupError(failure)
            announce(settings.port, settings.http_port)
            wait([worker.sentinel for worker in workers])
            raise StartupError("A worker has stopped, so the others are stopped too.")
        except EOFError:
            raise StartupError("A worker died while starting.") from None
        finally:
            running = [worker for worker in workers if worker.pid]
            for worker in running:
                worker.terminate()
            for worker in running:
                worker.join()


def _work(settings: Settings, redis_url: str, report: Connection) -> None:
    os.setpgrp()  # Ctrl-C goes to the parent, which passes it on once
    configure_logging(settings.log_level)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        run_server(settings, redis_url, lambda *ports: report.send(None))
    except (StartupError, Refusal) as error:
        report.send(str(error))
        sys.exit(1)


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
