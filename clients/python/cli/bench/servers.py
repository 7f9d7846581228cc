"""The servers that a benchmark loads, and the CPU time and memory that they use."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple
from urllib.parse import quote

import psutil

from rapsheet.client.local import LocalServer


def bench_server(
    workers: int = 1, *options: str, env: Mapping[str, str] | None = None
) -> LocalServer:
    """A server with default settings, except that one address may create all the guests."""
    return LocalServer("--workers", str(workers), "--guest-rate", "1000000", *options, env=env)


def redis_url(server: LocalServer) -> str:
    """Where another replica finds this server's embedded Redis."""
    return f"unix://{quote(str(server.data_dir.resolve() / 'redis.sock'))}"


@contextmanager
def bench_replicas(count: int, workers: int = 1) -> Iterator[list[LocalServer]]:
    """Servers on one Redis, which the first of them runs."""
    with ExitStack() as stack:
        first = stack.enter_context(bench_server(workers))
        others = [bench_server(workers, "--redis", redis_url(first)) for _ in range(count - 1)]
        yield [first, *map(stack.enter_context, others)]


class Usage(NamedTuple):
    cpu_seconds: float  # Redis included
    redis_cpu_seconds: float
    memory_bytes: int  # resident, without Redis


def read_usage(*servers: LocalServer | psutil.Process) -> Usage:
    """What these servers and all their child processes use."""
    started = [each.process if isinstance(each, LocalServer) else each for each in servers]
    parents = [psutil.Process(process.pid) for process in started if process]
    children = [child for parent in parents for child in parent.children(recursive=True)]
    cpu, redis_cpu, memory = 0.0, 0.0, 0
    for process in [*parents, *children]:
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds = times.user + times.system + times.children_user + times.children_system
            cpu += seconds
            if process.name().startswith(("redis", "valkey")):
                redis_cpu += seconds
            else:
                memory += process.memory_info().rss
    return Usage(cpu, redis_cpu, memory)
