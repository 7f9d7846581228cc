"""Reads the CPU time and memory of a server's processes and its Redis."""

from contextlib import suppress
from typing import NamedTuple

import psutil


class Usage(NamedTuple):
    cpu_seconds: float  # Redis included
    redis_cpu_seconds: float
    memory_bytes: int  # resident, without Redis


def read_usage(server_pid: int) -> Usage:
    server = psutil.Process(server_pid)
    cpu, redis_cpu, memory = 0.0, 0.0, 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds = times.user + times.system + times.children_user + times.children_system
            cpu += seconds
            if process.name().startswith(("redis", "valkey")):
                redis_cpu += seconds
            else:
                memory += process.memory_info().rss
    return Usage(cpu, redis_cpu, memory)
