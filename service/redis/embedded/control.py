"""Asks the embedded Redis and its disk how they are, by blocking calls, for the supervisor."""

import resource
import shutil
import socket
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

NO_RETRY = Retry(NoBackoff(), 0)
PURGED = "purged"
BEGUN, DONE = b"begun", b"done"
MIB = 2**20


def is_running(path: Path) -> bool:
    """Whether a Redis answers on this Unix socket, even if it is still loading its data."""
    return bool(_send(path, b"PING"))


def is_ready(path: Path) -> bool:
    """Whether it serves reads. PING would not tell: Redis refuses it while its disk is full."""
    return _send(path, b"DBSIZE").startswith(b":")


def configure(path: Path, option: str, value: str) -> bool:
    """Whether Redis has confirmed the new value."""
    return _send(path, f"CONFIG SET {option} {value}".encode()).startswith(b"+OK")


def shut_down(path: Path) -> None:
    _send(path, b"SHUTDOWN")


def _send(path: Path, command: bytes) -> bytes:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(2)
        connection.connect(str(path))
        connection.sendall(command + b"\r\n")
        return connection.recv(64)
    return b""


class AofPurge:
    """Takes erased players out of Redis's files, by having the AOF written afresh.

    The key `PURGED` says how far that has come. An erasure deletes it, which asks for a rewrite.
    """

    def __init__(self, folder: Path, socket: Path, prefix: str) -> None:
        self._folder = folder
        self._socket = socket
        self._key = f"{prefix}:{PURGED}"
        self._is_new = not any(folder.glob("appendonly*"))
        self._begun = False

    def step(self) -> bool:
        """Never waits for the rewrite. Returns False for as long as it is under way."""
        if self._is_new:
            self._is_new = self._ask("SET", self._key, DONE) is None
        if (state := self._ask("GET", self._key)) == DONE:
            return True
        info = self._ask("INFO", "persistence") or b""
        if b"aof_rewrite_in_progress:1" in info or b"aof_rewrite_scheduled:1" in info:
            return False
        begun, self._begun = self._begun, False
        if begun and state == BEGUN:
            if b"aof_last_bgrewrite_status:ok" in info:
                (self._folder / "torn.aof").unlink(missing_ok=True)
                self._ask("SET", self._key, DONE, "XX")
            return True  # one that has failed is tried again later
        self._begun = bool(self._ask("SET", self._key, BEGUN) and self._ask("BGREWRITEAOF"))
        return not self._begun

    def _ask(self, *command: str | bytes) -> bytes | None:
        """The reply as a string; None for an error, or for no answer."""
        with (
            suppress(RedisError),
            Redis(
                unix_socket_path=str(self._socket), socket_timeout=2, protocol=2, retry=NO_RETRY
            ) as client,
        ):
            client.response_callbacks.clear()
            return cast(bytes | None, client.execute_command(*command))
        return None


class DiskSpace(NamedTuple):
    free: int
    total: int
    aof_size: int

    @property
    def game_reserve(self) -> int:
        """With less free, new games are refused, so that running ones can finish."""
        return min(128 * MIB, self.total // 10)

    @property
    def write_reserve(self) -> int:
        """With less free, all writes are refused: Redis exits if one fails."""
        return self.game_reserve // 8


def disk_space(data_dir: Path) -> DiskSpace | None:
    """None if it cannot be measured just now. A limit on file size counts as a small disk."""
    try:
        total, _, free = shutil.disk_usage(data_dir)
        sizes = [file.stat().st_size for file in data_dir.glob("appendonlydir/*")]
    except OSError:
        return None
    if (limit := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != resource.RLIM_INFINITY:
        total, free = min(total, limit), min(free, limit - max(sizes, default=0))
    return DiskSpace(free, total, sum(sizes))
