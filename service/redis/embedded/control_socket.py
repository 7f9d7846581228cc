"""Blocking commands to the embedded Redis, for code that has no event loop."""

import socket
from contextlib import suppress
from pathlib import Path
from typing import cast

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

NO_RETRY = Retry(NoBackoff(), 0)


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


def ask(path: Path, *command: str | bytes) -> bytes | None:
    """The reply as a string; None for an error, or for no answer."""
    with (
        suppress(RedisError),
        Redis(unix_socket_path=str(path), socket_timeout=2, protocol=2, retry=NO_RETRY) as client,
    ):
        client.response_callbacks.clear()
        return cast(bytes | None, client.execute_command(*command))
    return None


def _send(path: Path, command: bytes) -> bytes:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(2)
        connection.connect(str(path))
        connection.sendall(command + b"\r\n")
        return connection.recv(64)
    return b""
