"""One server, from start to stop."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

import uvloop

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal
from rapsheet.service.api.gateway import Gateway
from rapsheet.service.api.traced_gateway import TracedGateway
from rapsheet.service.backend import Backend
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Jobs
from rapsheet.service.core.logging import log
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.games.metrics import start_counting
from rapsheet.service.ledger.refold import keep_refolding, refold_at_start
from rapsheet.service.players.keyring import load_keyring
from rapsheet.service.readmodels.game_counts import publish_game_counts
from rapsheet.service.redis.connect import open_store
from rapsheet.service.runtime.ports import join_address, listen
from rapsheet.service.runtime.trace_export import exporting_traces
from rapsheet.service.settings import Settings
from rapsheet.service.transport.grpc_server import GrpcServer
from rapsheet.service.transport.http_server import HttpServer
from rapsheet.support.plugins import installed_games

Announce = Callable[[int, int], None]

# Moves make many objects and almost no cycles, while each full collection walks every open stream.
GC_THRESHOLDS = 50_000, 10, 100
LAST_WRITES_SECONDS = 5  # for what a stopping server must remember outside Redis


class Server(NamedTuple):
    port: int
    http_port: int
    backend: Backend
    gateway: Gateway


def run_server(settings: Settings, redis_url: str, announce: Announce) -> None:
    """Serves until SIGTERM or SIGINT. `announce` is given both ports once they are open."""

    async def serve(traced: bool) -> None:
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with serving(settings, redis_url, traced=traced) as server:
            gc.freeze()
            gc.set_threshold(*GC_THRESHOLDS)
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
    traced: bool = False,
) -> AsyncIterator[Server]:
    """A whole server, with both ports and all jobs, in the running event loop.

    It changes nothing about the process, so a test can run several. They share the metrics.
    """
    async with open_store(redis_url, settings, clock=clock) as store, AsyncExitStack() as stack:
        keyring = await load_keyring(store, settings)
        backend = Backend(settings, store, catalog or installed_games(), keyring, randomness)
        stack.callback(backend.bots.close)
        jobs = await stack.enter_async_context(Jobs())
        start_counting(backend.catalog.names)
        await store.redis_clock.synchronise()
        jobs.start("recovery", backend.guard.run)
        await backend.guard.wait_for_first_check()
        await backend.monitor.check()
        await backend.feed_poller.start()
        await backend.outages.start()
        await backend.sequencer.start()
        await refold_at_start(store)
        await backend.guard.keep_receipts()
        await backend.scheduler.start()
        if backend.webhooks:
            with suppress(Refusal):  # a Redis that takes no writes stops no server
                await backend.webhooks.start()
        gateway = TracedGateway(backend) if traced else Gateway(backend)
        grpc, http = GrpcServer(gateway), HttpServer(gateway)
        stack.push_async_callback(lambda: asyncio.gather(grpc.stop(), http.stop()))
        port = await grpc.start(join_address(settings.host, settings.port))
        listener = listen(settings.host, settings.http_port, "--http-port", settings.workers > 1)
        await http.start(listener)
        monitor = jobs.start("monitor", partial(backend.monitor.run, grpc.report_ready))
        jobs.start("date", http.update_date)
        _start_jobs(jobs, backend, gateway)
        try:
            yield Server(port, listener.getsockname()[1], backend, gateway)
        finally:
            monitor.cancel()
            await grpc.report_ready(False)
            await gateway.drain(settings.shutdown_grace)
            await jobs.stop()
            with suppress(TimeoutError):
                async with asyncio.timeout(LAST_WRITES_SECONDS):
                    await asyncio.gather(backend.guard.keep_receipts(), backend.signer.attempt())


def _start_jobs(jobs: Jobs, backend: Backend, gateway: Gateway) -> None:
    settings, store = backend.settings, backend.store
    jobs.start("clock", store.redis_clock.run)
    jobs.start("hints", partial(store.hints.run, backend.watchers.on_hint))
    jobs.start("game counts", partial(publish_game_counts, backend.read_models, backend.catalog))
    jobs.start("poller", backend.feed_poller.run)
    jobs.start("outages", backend.outages.run)
    jobs.start("scheduler", backend.scheduler.run)
    jobs.start("deletions", backend.deleted_players.run)
    jobs.start("projections", partial(backend.runner_loop.run, apply=settings.projections))
    jobs.start("guests", backend.idle_guests.run)
    jobs.start("sequencer", backend.sequencer.run)
    jobs.start("refold", partial(keep_refolding, store))
    jobs.start("signer", backend.signer.run)
    jobs.start("matchmaker", backend.matchmaker.run)
    jobs.start("streams", gateway.streams.run)
    if backend.webhooks:
        jobs.start("webhooks", backend.webhooks.run)
    if settings.archive:
        jobs.start("archiver", partial(backend.archiver.run, settings.archiver))
