"""Computes bots' moves in other processes, so that they do not block the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext
from random import Random
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.rules import Position, Rules, random_bot
from rapsheet.domain.table.state import TableState
from rapsheet.plugins import installed_games

_random = Random()


class BotPool:
    def __init__(self, processes: int) -> None:
        self.waiting = 0
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None
        # Limits the queued moves of games with only bots, so that games with people come first.
        self._unattended = asyncio.Semaphore(2 * processes)

    async def choose(self, table: TableState, bot: str) -> Message:
        position, rules = table.position(), table.rules
        if len(position.moves) == 1 or rules.bots.get(bot) is random_bot:
            return random_bot(position, _random)
        attended = any(
            each and each.player_id and not each.resigned for each in table.seating.seats
        )
        self.waiting += 1
        try:
            async with nullcontext() if attended else self._unattended:
                return await self._choose_in_pool(rules, bot, position)
        finally:
            self.waiting -= 1

    async def _choose_in_pool(self, rules: Rules[Any], bot: str, position: Position) -> Message:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._processes, multiprocessing.get_context("spawn"), _prepare_process
        )
        try:
            chosen = pool.submit(_choose, rules.name, rules.version, bot, position)
            return position.moves[await asyncio.wrap_future(chosen)]
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _choose(name: str, version: int, bot: str, position: Position) -> int:
    rules = installed_games().pinned(name, version).rules
    return position.moves.index(rules.bots[bot](position, _random))


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
