"""One server, from start to stop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import NamedTuple

import uvloop

from rapsheet.domain.catalog import Catalog
from rapsheet.service.api.gateway import Gateway
from rapsheet.service.api.traced_gateway import TracedGateway
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job, run_once, running
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.core.telemetry import log
from rapsheet.service.recovery.guard import RollbackGuard
from rapsheet.service.runtime import process
from rapsheet.service.runtime.trace_export import exporting_traces
from rapsheet.service.settings import Settings
from rapsheet.service.transport.grpc_server import GrpcServer
from rapsheet.service.transport.http_server import HttpServer, Wrap

Announce = Callable[[int, int], None]

MONITOR_SECONDS = 0.5
FIRST_STEP_SECONDS = 30  # for which a start waits for erasures to be repeated
LAST_WRITES_SECONDS = 5  # for what a stopping server must remember outside Redis


class Server(NamedTuple):
    port: int
    http_port: int
    backend: Backend
    gateway: Gateway
    jobs: list[Job]


def run_server(
    settings: Settings,
    redis_url: str,
    announce: Announce,
    *,
    randomness: Randomness | None = None,
    wrap_http: Wrap | None = None,
) -> None:
    """Serves until SIGTERM or SIGINT. `announce` is given both ports once they are open."""

    async def serve(traced: bool) -> None:
        stop = process.stop_signal()
        async with serving(
            settings, redis_url, randomness=randomness, wrap_http=wrap_http, traced=traced
        ) as server:
            process.collect_garbage_rarely()
            announce(server.port, server.http_port)
            await stop.wait()
            log.info("Stopping.")

    with exporting_traces() as traced:
        uvloop.run(serve(traced))


@asynccontextmanager
async def serving(
    settings: Settings,
    redis_url: str,
    *,
    catalog: Catalog | None = None,
    clock: Clock | None = None,
    randomness: Randomness | None = None,
    listener: socket.socket | None = None,
    wrap_http: Wrap | None = None,
    traced: bool = False,
) -> AsyncIterator[Server]:
    """A whole server, with both ports and all jobs, in the running event loop.

    It changes nothing about the process, so a test can run several. They share the metrics.
    `listener` is the HTTP port's socket, if that is open already.
    """
    opening = open_backend(redis_url, settings, catalog=catalog, clock=clock, randomness=randomness)
    async with opening as backend, AsyncExitStack() as stack:
        await backend.prepare_to_serve()
        stack.callback(backend.bots.close)
        stack.callback(backend.analyses.close)
        gateway = TracedGateway(backend) if traced else Gateway(backend)
        grpc, http = GrpcServer(gateway), HttpServer(gateway, wrap_http)
        stack.push_async_callback(lambda: asyncio.gather(grpc.stop(), http.stop()))

        async def monitor() -> None:
            await backend.monitor.check()
            await grpc.report_readiness()

        guard, monitor_job = RollbackGuard(backend), Job("monitor", monitor, MONITOR_SECONDS)
        await run_once(*backend.follower.polls)
        await stack.enter_async_context(running(guard.job))
        await guard.wait_for_first_check()
        await run_once(monitor_job, guard.erasures_job, seconds=FIRST_STEP_SECONDS)
        jobs = [monitor_job, guard.erasures_job, guard.receipts_job, *await backend.start()]
        jobs += gateway.streams.job, http.date_job
        await guard.receipts_job.once()

        port = await grpc.start(process.join_address(settings.host, settings.port))
        shared = settings.workers > 1
        listener = listener or process.listen(
            settings.host, settings.http_port, "--http-port", shared
        )
        await http.start(listener)
        stack.push_async_callback(_last_steps, guard.receipts_job, backend.signer.job)
        await stack.enter_async_context(running(*jobs))
        try:
            yield Server(port, listener.getsockname()[1], backend, gateway, [guard.job, *jobs])
        finally:
            gateway.draining = True
            await grpc.report_readiness()
            await gateway.drain(settings.shutdown_grace)


async def _last_steps(*jobs: Job) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(LAST_WRITES_SECONDS):
            await asyncio.gather(*[job.once() for job in jobs])
