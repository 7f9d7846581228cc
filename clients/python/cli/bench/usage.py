"""Reads the CPU time and memory of servers' processes and their Redis."""

from contextlib import suppress
from typing import NamedTuple

import psutil

from rapsheet.client.local import LocalServer


class Usage(NamedTuple):
    cpu_seconds: float  # Redis included
    redis_cpu_seconds: float
    memory_bytes: int  # resident, without Redis


def read_usage(*servers: LocalServer) -> Usage:
    parents = [psutil.Process(server.process.pid) for server in servers if server.process]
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
