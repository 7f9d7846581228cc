"""One server process, from start to stop."""

import asyncio
import gc
import signal
from collections.abc import Callable

import uvloop

from rapsheet.plugins import installed_games
from rapsheet.service.api.gateway import Gateway
from rapsheet.service.api.traced_gateway import TracedGateway
from rapsheet.service.auth.keyring import load_keyring
from rapsheet.service.backend import Backend
from rapsheet.service.ledger.refold import keep_refolding, refold_at_start
from rapsheet.service.readmodels.game_counts import publish_game_counts
from rapsheet.service.runtime.ports import join_address, listen
from rapsheet.service.settings import Settings
from rapsheet.service.store.connect import open_store
from rapsheet.service.telemetry.game_metrics import start_counting
from rapsheet.service.telemetry.logging import log
from rapsheet.service.telemetry.trace_export import exporting_traces
from rapsheet.service.transport.grpc_server import GrpcServer
from rapsheet.service.transport.http_server import HttpServer

Announce = Callable[[int, int], None]

# Moves make many objects and almost no cycles, while each full collection walks every open stream.
GC_THRESHOLDS = 50_000, 10, 100


def run_server(settings: Settings, redis_url: str, announce: Announce) -> None:
    """Serves until SIGTERM or SIGINT. `announce` is given both ports once they are open."""
    with exporting_traces() as traced:
        uvloop.run(_serve(settings, redis_url, announce, traced))


async def _serve(settings: Settings, redis_url: str, announce: Announce, traced: bool) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_store(redis_url, settings) as store:
        await store.health.check_durability()
        backend = Backend(settings, store, installed_games(), await load_keyring(store, settings))
        start_counting(backend.catalog.names)
        await backend.monitor.check()
        await store.clock.synchronise()
        await backend.feed_poller.start()
        await backend.outages.start()
        await backend.sequencer.start()
        await refold_at_start(store)
        await backend.scheduler.start()
        if backend.webhooks:
            await backend.webhooks.start()
        gateway = TracedGateway(backend) if traced else Gateway(backend)
        grpc, http = GrpcServer(gateway), HttpServer(gateway)
        gc.freeze()
        gc.set_threshold(*GC_THRESHOLDS)
        try:
            port = await grpc.start(join_address(settings.host, settings.port))
            shared = settings.workers > 1
            listener = listen(settings.host, settings.http_port, "--http-port", shared)
            http.start(listener)
            announce(port, listener.getsockname()[1])
            # If a background task fails, the process exits rather than serve on without it.
            async with asyncio.TaskGroup() as group:
                monitor = group.create_task(backend.monitor.run(grpc.report_ready))
                tasks = [
                    group.create_task(http.wait()),
                    group.create_task(store.clock.run()),
                    group.create_task(store.hints.run(backend.watchers.on_hint)),
                    group.create_task(publish_game_counts(backend.read_models, backend.catalog)),
                    group.create_task(backend.feed_poller.run()),
                    group.create_task(backend.outages.run()),
                    group.create_task(backend.scheduler.run()),
                    group.create_task(backend.deleted_players.run()),
                    group.create_task(backend.runner_loop.run(apply=settings.projections)),
                    group.create_task(backend.idle_guests.run()),
                    group.create_task(backend.sequencer.run()),
                    group.create_task(keep_refolding(store)),
                    group.create_task(backend.signer.run()),
                    group.create_task(backend.matchmaker.run()),
                    group.create_task(gateway.streams.run()),
                ]
                if backend.webhooks:
                    tasks.append(group.create_task(backend.webhooks.run()))
                if settings.archive:
                    tasks.append(group.create_task(backend.archiver.run(settings.archiver)))
                await stop.wait()
                log.info("Stopping.")
                monitor.cancel()
                await grpc.report_ready(False)
                await gateway.drain(settings.shutdown_grace)
                for task in tasks:
                    task.cancel()
        finally:
            await asyncio.gather(grpc.stop(), http.stop())
            backend.bots.close()
