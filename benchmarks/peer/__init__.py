"""The peer: boardgame.io on Redis, under the same load as `rapsheet bench`. It needs Node 20."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import psutil

from rapsheet.client.cli.bench.generator import Figures, figures_of
from rapsheet.client.cli.bench.load import BenchFailed
from rapsheet.client.cli.bench.run import BenchOptions
from rapsheet.client.cli.bench.servers import read_usage
from tests.support.redis import free_port

FOLDER = Path(__file__).parent


def measure(redis: Any, options: BenchOptions) -> Figures:
    if not (FOLDER / "node_modules").exists():
        install = "npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"
        subprocess.run(install, cwd=FOLDER, check=True)
    redis.client.config_set("auto-aof-rewrite-percentage", 0)  # it stores a whole state each move
    port = free_port()
    load = port, options.games, options.workload.pace, options.warmup, options.seconds
    with _node("server.js", port, redis.port) as (server, announcements):
        _next_line(announcements)
        processes = server, psutil.Process(redis.process.pid)
        with _node("players.js", *load) as (_, reports):
            _next_line(reports)
            before, began = read_usage(*processes), time.perf_counter()
            latencies = json.loads(_next_line(reports))
            after, seconds = read_usage(*processes), time.perf_counter() - began
    return figures_of(latencies, seconds, before, after)


@contextmanager
def _node(script: str, *arguments: float) -> Iterator[tuple[psutil.Process, IO[bytes]]]:
    """Runs a script, and yields its process and its output."""
    command, env = ["node", script, *map(str, arguments)], os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, cwd=FOLDER, env=env, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield psutil.Process(process.pid), process.stdout
        finally:
            process.kill()


def _next_line(output: IO[bytes]) -> bytes:
    if not (line := output.readline()):
        raise BenchFailed("The peer has stopped; its error is above.")
    return line
