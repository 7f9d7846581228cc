"""What the measurements share: the options, the servers' set-up and the stored games."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from benchmarks.ratios.fixtures import Fixtures, play_fixtures
from rapsheet.client.cli.bench.generator import Workload, generate_load
from rapsheet.client.cli.bench.servers import bench_server, redis_url
from rapsheet.client.local import LocalServer

# Variables rather than options, since a server ignores a variable that it does not know.
NO_RATE_LIMITS = {"RAPSHEET_READ_RATE": "1e9", "RAPSHEET_CALL_RATE": "1e9"}
GAMES = 32
WARMUP_SECONDS = 2


@dataclass
class Session:
    rows: list[str]
    runs: int
    seconds: float
    python: str
    release: str
    peer: str
    folder: Path
    _fixtures: Fixtures | None = field(default=None, init=False)

    @contextmanager
    def server(
        self,
        beside: LocalServer | None = None,
        fixtures: Fixtures | None = None,
        env: dict[str, str] | None = None,
        python: str = "",
    ) -> Iterator[LocalServer]:
        """A new server: empty, a replica `beside` another, or on a copy of the fixtures."""
        server = bench_server(1, *(["--redis", redis_url(beside)] if beside else []), env=env)
        if fixtures:
            shutil.copytree(fixtures.data_dir, server.data_dir)
        with patch.object(sys, "executable", python or self.python), server:
            yield server

    async def fixtures(self) -> Fixtures:
        """The stored games. They are played once, when a row first needs them."""
        if not self._fixtures:
            with self.server(env=NO_RATE_LIMITS) as server:
                self._fixtures = await play_fixtures(server, self.folder / "fixtures")
                server.stop()
                shutil.copytree(server.data_dir, self._fixtures.data_dir)
        return self._fixtures

    async def move_cost(self, server: LocalServer) -> float:
        """CPU µs a move, under the load of `rapsheet bench`."""
        async with generate_load([server], Workload()) as generator:
            await generator.set_games(GAMES)
            figures = await generator.measure(WARMUP_SECONDS, self.seconds)
        return figures["server_cpu_us_per_move"]
