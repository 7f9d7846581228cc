"""One server process, from start to stop."""

import asyncio
import gc
import signal
from collections.abc import Callable

import uvloop

from rapsheet.plugins import installed_games
from rapsheet.service.backend import Backend
from rapsheet.service.gateway import Gateway
from rapsheet.service.grpc_server import GrpcServer
from rapsheet.service.http_server import HttpServer
from rapsheet.service.keyring import load_keyring
from rapsheet.service.logs import log
from rapsheet.service.settings import Settings
from rapsheet.service.store.opening import check_durability, open_store

Announce = Callable[[int, int], None]

# Moves make many objects and almost no cycles, while each full collection walks every open stream.
GC_THRESHOLDS = 50_000, 10, 100


def run_server(settings: Settings, redis_url: str, announce: Announce) -> None:
    """Serves until SIGTERM or SIGINT. `announce` is given both ports once they are open."""
    uvloop.run(_serve(settings, redis_url, announce))


async def _serve(settings: Settings, redis_url: str, announce: Announce) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_store(redis_url, settings) as store:
        await check_durability(store.database)
        backend = Backend(settings, store, installed_games(), await load_keyring(store, settings))
        await backend.monitor.check()
        await backend.tail.start()
        await backend.timers.start()
        gateway = Gateway(backend)
        grpc, http = GrpcServer(gateway), HttpServer(gateway)
        gc.freeze()
        gc.set_threshold(*GC_THRESHOLDS)
        try:
            announce(await grpc.start(settings.port), await http.start(settings.http_port))
            # If one of these fails the process ends, rather than serve on without it.
            async with asyncio.TaskGroup() as group:
                monitor = group.create_task(backend.monitor.run(grpc.report_ready))
                parts = backend.tail, backend.timers, backend.streams, backend.read_models
                chores = [group.create_task(part.run()) for part in parts]
                await stop.wait()
                log.info("Stopping.")
                monitor.cancel()
                await grpc.report_ready(False)
                await gateway.drain(settings.shutdown_grace)
                for chore in chores:
                    chore.cancel()
        finally:
            await asyncio.gather(grpc.stop(), http.stop())
            backend.thinking.close()
