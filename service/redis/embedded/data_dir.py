"""The embedded Redis, which a server runs in its data directory unless it is given `--redis`."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO
from urllib.parse import quote

from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.redis.embedded import control
from rapsheet.service.redis.embedded.binary import find_redis, writer_of
from rapsheet.service.redis.embedded.control import AofPurge
from rapsheet.service.redis.embedded.supervisor import RedisSupervisor
from rapsheet.support.object_store import Folder, make_private

MAX_SOCKET_PATH = 100
STOP_SECONDS = 60
OWN_FILES = "appendonly*", "redis.*", "torn.aof", "server.lock", "ledger", "erased"


@contextmanager
def redis_for_server(settings: CoreSettings) -> Iterator[str]:
    """The URL of the Redis in the settings, or of one that runs for as long as this is open."""
    os.umask(0o077)  # whatever this process and its children write is for their user alone
    if settings.redis:
        yield settings.redis.get_secret_value()
        return
    folder = settings.data_dir.resolve()
    with ExitStack() as stack:
        try:
            _start(stack, folder, settings)
        except OSError as error:
            raise StartupError(
                f"Cannot use the data directory {folder}: {error.strerror or error}"
            ) from None
        yield _url(folder)


@contextmanager
def redis_for_command(settings: CoreSettings) -> Iterator[str]:
    """For operators' commands: like `redis_for_server`, but joins a server that is running."""
    os.umask(0o077)
    folder = settings.data_dir.resolve()
    if not settings.redis and not any(folder.glob("appendonly*")):
        raise StartupError(f"No server has run in {folder}. Give its --data-dir, or --redis URL.")
    if not settings.redis and control.is_running(_socket_path(folder)):
        yield _url(folder)
    else:
        with redis_for_server(settings) as url:
            yield url


def _start(stack: ExitStack, folder: Path, settings: CoreSettings) -> None:
    Folder(folder).prepare()
    make_private(folder, [each.name for pattern in OWN_FILES for each in folder.glob(pattern)])
    if not _try_lock(stack.enter_context((folder / "server.lock").open("w"))):
        raise StartupError(
            f"Another rapsheet is using the data directory {folder}. "
            "Stop it, or give another --data-dir."
        )
    redis_log = stack.enter_context((folder / "redis.log").open("a"))
    _wait_for_predecessor(folder, redis_log)
    program = find_redis(settings.redis_download, writer_of(folder))
    socket = _socket_path(folder)
    purge = AofPurge(folder, socket, settings.redis_prefix)
    supervisor = RedisSupervisor(program, folder, socket, redis_log, purge)
    stack.callback(supervisor.stop)
    supervisor.start()


def _wait_for_predecessor(folder: Path, redis_log: IO[str]) -> None:
    """Redis inherits the lock on its log, so no second Redis opens the data while it lives."""
    give_up = time.monotonic() + STOP_SECONDS
    while not _try_lock(redis_log):
        if time.monotonic() > give_up:
            raise StartupError(f"An earlier Redis in {folder} does not stop; end it.")
        control.shut_down(_socket_path(folder))
        time.sleep(0.05)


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
