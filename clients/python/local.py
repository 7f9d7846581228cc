"""A server in a subprocess, on free loopback ports: for demos, benchmarks and your own tests."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Self

from rapsheet.client.wire.connection import SEEDED_PORTS
from rapsheet.support.distribution import HAS_SERVER, needs_server

START_SECONDS = 300  # the first start may have to download Redis
STOP_SECONDS = 30


class ServerFailed(RuntimeError):
    """The server did not start. The message is what it printed."""


class LocalServer:
    """Runs `rapsheet serve` with the options given, and ignores `RAPSHEET_*` variables.

    Its games are thrown away at the end, unless the options name a `--data-dir` or `--redis`.
    After `stop` or `kill`, `start` brings it back with the same games on the same ports.

    With a `seed`, the same calls in the same order give the same ids, dice and bots' moves. For
    that the server drops client seeds, so it is not fair, and listens on loopback only.
    """

    def __init__(
        self,
        *options: str | Path,
        seed: int | str | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.address = ""  # of gRPC, as HOST:PORT
        self.http_url = ""
        self.process: subprocess.Popen[bytes] | None = None
        self._folder = tempfile.TemporaryDirectory(prefix="rapsheet-", ignore_cleanup_errors=True)
        self.data_dir = Path(self._folder.name) / "data"
        self.log_path = Path(self._folder.name) / "server.log"
        self._seed = seed
        self._options = [str(option) for option in options]
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("RAPSHEET_") or name == "RAPSHEET_REDIS_DOWNLOAD"
        }
        self._env = inherited | dict(env or {})

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        SEEDED_PORTS.discard(self._port)
        self._folder.cleanup()

    @property
    def _port(self) -> int:
        return int(self.address.rpartition(":")[2] or 0)

    def start(self) -> None:
        if not HAS_SERVER:
            raise ServerFailed(needs_server("LocalServer"))
        port, http_port = (each.rpartition(":")[2] or "0" for each in (self.address, self.http_url))
        defaults = ["--port", port, "--http-port", http_port, "--data-dir", str(self.data_dir)]
        with self.log_path.open("ab") as output:
            earlier = output.tell()
            self.process = self._launch(["serve", *defaults, *self._options], output)
        give_up = time.monotonic() + START_SECONDS
        while True:
            ended = self.process.poll() is not None
            printed = self.log_path.read_bytes()[earlier:].decode(errors="replace")
            for line in printed.split("\n")[:-1]:
                if '"event": "Serving."' in line:
                    self.address, self.http_url = map(json.loads(line).get, ("grpc", "http"))
                    if self._seed is not None:
                        SEEDED_PORTS.add(self._port)
                    return
            if ended or time.monotonic() > give_up:
                self.kill()
                raise ServerFailed(printed.strip() or "The server printed nothing.")
            time.sleep(0.02)

    def stop(self) -> None:
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)
            try:
                self.process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def _launch(self, arguments: list[str], output: IO[bytes]) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "rapsheet", *arguments]
        if self._seed is not None:  # `rapsheet serve` itself has no way to take one
            command[2:] = "rapsheet.service.dev.seeded", *arguments[1:], "--", str(self._seed)
        return subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=self._env
        )
