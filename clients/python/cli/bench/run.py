"""One run of `rapsheet bench`: starts the servers, loads them and returns the figures."""

import resource
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import grpc
import uvloop

from rapsheet.client.cli.bench.capacity import find_capacity
from rapsheet.client.cli.bench.generator import Figures, Workload, generate_load
from rapsheet.client.cli.bench.load import BenchFailed
from rapsheet.client.cli.bench.servers import bench_replicas
from rapsheet.client.local import LocalServer
from rapsheet.domain.refusal import Refusal

OPEN_FILES = 100_000


class BenchOptions(NamedTuple):
    workload: Workload = Workload()
    games: int = 32
    idle_games: int = 0
    replicas: int = 1
    workers: int = 1
    warmup: float = 4
    seconds: float = 10
    capacity: bool = False


def run_bench(options: BenchOptions, wait: Callable[..., Figures] = uvloop.run) -> Figures:
    """`wait` runs a coroutine to its end."""
    if options.workload.browser:
        _allow_open_files()
    with bench_replicas(options.replicas, options.workers) as servers:
        try:
            return wait(_run(options, servers))
        except* (grpc.RpcError, Refusal, BenchFailed, OSError) as failures:
            failure: BaseException = failures
            while isinstance(failure, BaseExceptionGroup):
                failure = failure.exceptions[0]
    raise BenchFailed(failure.details() if isinstance(failure, grpc.RpcError) else failure)


def _allow_open_files() -> None:
    """Each browser has two sockets, and the usual soft limit is 1,024. The servers inherit this."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # the kernel's own limit may be lower
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, OPEN_FILES), hard))


async def _run(options: BenchOptions, servers: list[LocalServer]) -> Figures:
    async with generate_load(servers, options.workload) as generator:
        await generator.add_idle_games(options.idle_games)
        await generator.set_games(options.games)
        if options.capacity:
            cores = options.replicas * options.workers
            return await find_capacity(generator, cores, options.warmup, options.seconds)
        return await generator.measure(options.warmup, options.seconds)
