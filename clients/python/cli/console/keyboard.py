"""What a player types: lines of standard input, and the commands in them besides moves."""

import asyncio
from contextlib import suppress
from threading import Thread

from rapsheet.client.locales import text
from rapsheet.support.terminal import worded

STDIN = 0
MAX_LINE_BYTES = 1000
WORDS = (
    text("abort"),
    text("allow"),
    text("autopilot"),
    text("board"),
    text("bot"),
    text("cancel"),
    text("decline"),
    text("draw"),
    text("give"),
    text("help"),
    text("kick"),
    text("leave"),
    text("moves"),
    text("off"),
    text("offer"),
    text("pause"),
    text("quit"),
    text("remove"),
    text("resign"),
    text("resume"),
    text("start"),
    text("takeback"),
    text("time"),
    text("y"),
    text("yes"),
)


def read_line() -> "asyncio.Future[str | None]":
    """The next line of standard input, or None at its end. It blocks neither the loop nor exit."""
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


def in_english(line: str) -> list[str]:
    """The words of a typed line in lower case, with translated commands changed to English."""
    english = {worded(word).casefold(): word for word in WORDS}
    return [english.get(word.casefold(), word) for word in line.lower().split()]
