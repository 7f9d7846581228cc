"""Blocking commands to the embedded Redis, for the time before there is an event loop."""

import socket
from contextlib import suppress
from pathlib import Path


def is_running(path: Path) -> bool:
    """Whether a Redis answers on this Unix socket, even if it is still loading its data."""
    return bool(_send(path, b"PING"))


def is_ready(path: Path) -> bool:
    return _send(path, b"PING").startswith(b"+PONG")


def shut_down(path: Path) -> None:
    _send(path, b"SHUTDOWN")


def _send(path: Path, command: bytes) -> bytes:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(2)
        connection.connect(str(path))
        connection.sendall(command + b"\r\n")
        return connection.recv(64)
    return b""
