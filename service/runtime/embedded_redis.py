"""The embedded Redis, which a server runs in its data directory unless it is given `--redis`."""

import fcntl
import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO
from urllib.parse import quote

from rapsheet.service.errors import StartupError
from rapsheet.service.runtime.redis_binary import find_redis
from rapsheet.service.settings import Settings
from rapsheet.service.store import control_socket
from rapsheet.service.telemetry.logging import log

MAX_SOCKET_PATH = 100
STOP_SECONDS = 60
# Redis replaces the shell, and is sent SIGTERM when our end of its standard input closes. The
# kernel closes that however we die, so no orphan stays behind.
EXIT_WITH_PARENT = 'exec 3<&0; (read -r _ <&3; kill $$) & exec "$@"'


@contextmanager
def redis_for_server(settings: Settings) -> Iterator[str]:
    """The URL of the Redis in the settings, or of one that runs for as long as this is open."""
    if settings.redis:
        yield settings.redis.get_secret_value()
        return
    folder = settings.data_dir.resolve()
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            server_lock = stack.enter_context((folder / "server.lock").open("w"))
            redis_log = stack.enter_context((folder / "redis.log").open("a"))
        except OSError as error:
            raise StartupError(
                f"Cannot use the data directory {folder}: {error.strerror}."
            ) from None
        if not _try_lock(server_lock):
            raise StartupError(
                f"Another rapsheet is using the data directory {folder}. "
                "Stop it, or give another --data-dir."
            )
        redis = EmbeddedRedis(find_redis(settings.redis_download), folder, redis_log)
        stack.callback(redis.stop)
        redis.start()
        yield _url(folder)


@contextmanager
def redis_for_command(settings: Settings) -> Iterator[str]:
    """For operators' commands: like `redis_for_server`, but joins a server that is running."""
    folder = settings.data_dir.resolve()
    if not settings.redis and not any(folder.glob("appendonly*")):
        raise StartupError(f"No server has run in {folder}. Give its --data-dir, or --redis URL.")
    if not settings.redis and control_socket.is_running(_socket_path(folder)):
        yield _url(folder)
    else:
        with redis_for_server(settings) as url:
            yield url


class EmbeddedRedis:
    """Runs Redis as a child process, and restarts it if it stops.

    Redis inherits a file lock on `output`, so no second Redis opens the data while it lives.
    """

    def __init__(self, program: Path, folder: Path, output: IO[str]) -> None:
        self._program = program
        self._folder = folder
        self._output = output
        self._socket = _socket_path(folder)
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._supervisor = threading.Thread(target=self._keep_running, daemon=True)

    def start(self) -> None:
        self._wait_for_predecessor()
        process = self._spawn()
        while not control_socket.is_ready(self._socket):
            if process.poll() is not None:
                lines = (self._folder / "redis.log").read_text(errors="replace").splitlines()
                raise StartupError("\n".join(["Redis did not start. Its log ends:", *lines[-3:]]))
            time.sleep(0.01)
        self._supervisor.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._supervisor.is_alive():
            self._supervisor.join()
        if self._process:
            self._process.communicate()

    def _wait_for_predecessor(self) -> None:
        give_up = time.monotonic() + STOP_SECONDS
        while not _try_lock(self._output):
            if time.monotonic() > give_up:
                raise StartupError(f"An earlier Redis in {self._folder} does not stop; end it.")
            control_socket.shut_down(self._socket)
            time.sleep(0.05)

    def _spawn(self) -> subprocess.Popen[bytes]:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "700",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", EXIT_WITH_PARENT, "sh", self._program, *arguments],
            cwd=self._folder,
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._output,
            start_new_session=True,  # Ctrl-C must reach us alone: Redis has to stop last
        )
        return self._process

    def _keep_running(self) -> None:
        while not self._stopping.wait(0.5):
            if self._process and self._process.poll() is not None:
                log.error("Redis has stopped; starting it again.", code=self._process.returncode)
                self._process.communicate()
                self._spawn()


def _url(folder: Path) -> str:
    return f"unix://{quote(str(_socket_path(folder)))}"


def _socket_path(folder: Path) -> Path:
    if len(os.fsencode(folder / "redis.sock")) <= MAX_SOCKET_PATH:
        return folder / "redis.sock"
    private = Path(f"/tmp/rapsheet-{os.getuid()}")
    private.mkdir(mode=0o700, exist_ok=True)
    status = private.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise StartupError(f"{private} is open to others; remove it, or use a shorter --data-dir.")
    return private / f"{sha256(os.fsencode(folder)).hexdigest()[:16]}.sock"


def _try_lock(file: IO[str]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
