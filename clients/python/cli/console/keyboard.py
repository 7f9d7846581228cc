"""Reads lines of standard input without blocking the event loop or the process's exit."""

import asyncio
from contextlib import suppress
from threading import Thread

STDIN = 0
MAX_LINE_BYTES = 1000


def read_line() -> "asyncio.Future[str | None]":
    """The next line of standard input, or None at its end."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()

    def read() -> None:
        data = b""
        # Unbuffered: a thread that waits inside sys.stdin would crash the interpreter's shutdown.
        with suppress(OSError), open(STDIN, "rb", buffering=0, closefd=False) as keys:
            data = keys.readline(MAX_LINE_BYTES)
        with suppress(RuntimeError):  # the loop has closed
            text = data.decode(errors="replace").strip() if data else None
            loop.call_soon_threadsafe(line.set_result, text)

    Thread(target=read, daemon=True).start()
    return line
