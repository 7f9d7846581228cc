"""Spreads a command's work over the cores, and gives the results in order.

The function must be pure and belong to a module, and its items and results must pickle. The
calling process works alone at first, so a short job starts no worker and waits for none.
"""

import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, redirect_stderr, suppress
from io import StringIO
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Generic, TypeVar

from rapsheet.support.plugins import installed_games

MAX_WORKERS = 8  # each takes about 50 MB, and `audit` may run in a server's container
WORTH_A_WORKER = 1.0  # seconds of work left; starting one takes about half of that
SAMPLE_SECONDS = 0.15  # of work done alone, from which the rest is estimated
AHEAD = 4  # items under way for each worker
DIED = "A worker process has died, perhaps for lack of memory. The work is unfinished."

Key = TypeVar("Key")
Item = TypeVar("Item")
Result = TypeVar("Result")


def map_on_cores(
    function: Callable[[Item], Result], items: Sequence[Item]
) -> Generator[Result, None, None]:
    """As `map`. Raises `ChildProcessError` if a worker dies."""
    pending: deque[Future[Result]] = deque()
    with closing(_Workers(function, len(items))) as workers:
        for item in items:
            pending.append(workers.submit(item))
            while pending and (pending[0].done() or len(pending) > workers.window):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


async def fetch_and_map_on_cores(
    fetch: Callable[[Key], Awaitable[Item]], function: Callable[[Item], Result], keys: Sequence[Key]
) -> AsyncGenerator[Result, None]:
    """Yields `function(await fetch(key))` for each key. It fetches ahead, one key at a time."""
    import asyncio  # slow to import, and the offline commands do without

    async def one(key: Key) -> Result:
        async with fetching:
            item = await fetch(key)
        return await asyncio.wrap_future(workers.submit(item))

    fetching, pending = asyncio.Lock(), deque[asyncio.Task[Result]]()
    with closing(_Workers(function, len(keys))) as workers:
        try:
            for key in keys:
                pending.append(asyncio.create_task(one(key)))
                if len(pending) > workers.window:
                    yield await pending.popleft()
            while pending:
                yield await pending.popleft()
        finally:
            for task in pending:
                task.cancel()
            await asyncio.gather(*pending, return_exceptions=True)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Workers(Generic[Item, Result]):
    """Worker processes, each with a pipe of its own, and as many threads that wait for them.

    A `ProcessPoolExecutor` shares one pipe, and can hang if a process dies while it is in use.
    """

    def __init__(self, function: Callable[[Item], Result], count: int) -> None:
        self._function, self._count = function, count
        self._cores = min(usable_cores(), MAX_WORKERS)
        self._threads = ThreadPoolExecutor(self._cores)
        self._processes: list[BaseProcess] = []
        self._starting: list[Future[None]] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._done_alone, self._seconds_alone = 0, 0.0

    @property
    def window(self) -> int:
        return AHEAD * max(1, len(self._processes))

    def submit(self, item: Item) -> Future[Result]:
        if self._starting and all(each.done() for each in self._starting):
            return self._threads.submit(self._in_a_worker, item)
        installed_games()  # loading them is no part of an item's time
        began, future = time.process_time(), Future[Result]()
        future.set_result(self._function(item))
        self._seconds_alone += time.process_time() - began
        self._done_alone += 1
        if not self._processes and self._seconds_alone >= SAMPLE_SECONDS:
            items_left = self._count - self._done_alone
            seconds_left = items_left * self._seconds_alone / self._done_alone
            if (wanted := min(self._cores, items_left, int(seconds_left / WORTH_A_WORKER))) > 1:
                self._start(wanted)
        return future

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()

    def _start(self, count: int) -> None:
        context = multiprocessing.get_context("spawn")  # gRPC does not survive a fork
        with _holding_back_ctrl_c():
            for _ in range(count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_work, args=(theirs, self._function), daemon=True)
                process.start()
                theirs.close()
                self._processes.append(process)
                self._starting.append(self._threads.submit(self._wait_until_ready, ours))

    def _wait_until_ready(self, pipe: Connection) -> None:
        with suppress(EOFError, OSError):  # a worker that has died is reported at its first item
            pipe.recv()
        self._idle.put(pipe)

    def _in_a_worker(self, item: Item) -> Result:
        pipe, results = self._idle.get(), None
        try:
            with suppress(EOFError, OSError):
                pipe.send(item)
                results = pipe.recv()
        finally:
            self._idle.put(pipe)
        if results is None:
            raise ChildProcessError(DIED)
        # Not every exception pickles, so an item that has failed there fails again here.
        return results[0] if results else self._function(item)


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A new process inherits the blocked signal, and so prints no traceback while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # starting it would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Connection, function: Callable[[Item], Result]) -> None:
    """Answers each item with a list of its result, which is empty if the function has failed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with redirect_stderr(StringIO()):  # the command itself names a broken plug-in
        installed_games()
    with suppress(EOFError, OSError):  # the command has gone
        pipe.send("ready")
        while True:
            item = pipe.recv()
            try:
                pipe.send([function(item)])
            except BaseException:
                pipe.send([])
