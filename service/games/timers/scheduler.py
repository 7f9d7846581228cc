"""Acts on games that fall due, on any replica: plays bots, fires timeouts, expires idle games."""

import asyncio
import math
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from google.protobuf.message import Message

from rapsheet.domain.refusal import Exhausted, Refusal, Stale, Unavailable, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.domain.table.time.timeouts import timeout_command
from rapsheet.service.core import metrics
from rapsheet.service.core.clock import millis
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.games.bots.player import BotPlayer
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.store import Store
from rapsheet.v1.table_pb2 import Expire

POLL_SECONDS = 0.25
TIMER_SLACK_SECONDS = 0.002  # the event loop may wake a millisecond early
CLAIM_MILLIS = 3000
CLAIM_COUNT = 64
MAX_TASKS = 1024
FAILING_GAMES = 100_000
LONGEST_BACK_OFF_MILLIS = 300_000
# A longer gap between polls counts as an outage: the process was frozen, or Redis was away.
OUTAGE_MILLIS = 3000


class FailureRun(NamedTuple):
    failures: int = 0
    unreadable_until: int = 0  # until then this replica does not try to read the game again


class Scheduler:
    def __init__(
        self, store: Store, games: GameRepository, deadlines: Deadlines, bots: BotPlayer
    ) -> None:
        self._store = store
        self._games = games
        self._deadlines = deadlines
        self._bots = bots
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._again: set[str] = set()
        self._waiting_for_bots = 0  # tasks that cost nothing, so do not count against MAX_TASKS
        self._backoffs: LRUCache[str, FailureRun] = LRUCache(FAILING_GAMES)
        self._polled_at = [-math.inf for _ in store.keys.partitions]
        self._up_since = [store.clock.now() for _ in store.keys.partitions]
        self._stopped = False

    async def start(self) -> None:
        """Restarts the deadlines that passed while no server ran, before callers can see them."""
        await asyncio.gather(*map(self._poll, self._store.keys.partitions))
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=POLL_SECONDS)

    async def run(self) -> None:
        try:
            await asyncio.gather(*map(self._keep_polling, self._store.keys.partitions))
        finally:
            self._stopped = True
            for task in self._tasks.values():
                task.cancel()

    def on_local_commit(self, table: TableState) -> None:
        """Plays a bot's turn without waiting for a poll, after a commit by this process."""
        if table.bot_seat is not None:
            wait = max(0, self._deadlines.bot_time(table) - table.time)
            delay = wait and wait / 1000 + TIMER_SLACK_SECONDS
            asyncio.get_running_loop().call_later(delay, self._start_task, table.id)

    async def _keep_polling(self, partition: int) -> None:
        loop = asyncio.get_running_loop()
        while True:
            # Waking on the same tick lets all partitions share a round trip.
            await asyncio.sleep(POLL_SECONDS - loop.time() % POLL_SECONDS + TIMER_SLACK_SECONDS)
            await self._poll(partition)

    async def _poll(self, partition: int) -> None:
        now = self._store.clock.now()
        count = CLAIM_COUNT if len(self._tasks) - self._waiting_for_bots < MAX_TASKS else 0
        try:
            due = await self._store.due_times.claim(partition, now, now + CLAIM_MILLIS, count)
        except Refusal:
            self._polled_at[partition] = -math.inf
            return
        if time.monotonic() - self._polled_at[partition] > OUTAGE_MILLIS / 1000:
            self._up_since[partition] = self._store.clock.now()
        self._polled_at[partition] = time.monotonic()
        for game_id, since in due.items():
            if now >= self._backoffs.get(game_id, FailureRun()).unreadable_until:
                metrics.TIMER_LAG.observe((now - since) / 1000)
                self._start_task(game_id)

    def _start_task(self, game_id: str) -> None:
        if game_id in self._tasks:
            self._again.add(game_id)
        elif not self._stopped:
            self._tasks[game_id] = asyncio.create_task(self._handle(game_id))

    async def _handle(self, game_id: str) -> None:
        try:
            await self._act(game_id)
            self._backoffs.pop(game_id, None)
        except (Stale, StoreUnavailable, Exhausted):
            pass  # someone else got there first, or the claim runs out and it is tried again
        except Exception as error:
            await self._back_off(game_id, error)
        finally:
            del self._tasks[game_id]
            if game_id in self._again:
                self._again.remove(game_id)
                self._start_task(game_id)

    async def _act(self, game_id: str) -> None:
        """Does what is due, or corrects the due time if nothing is."""
        game, due_times = await self._games.load(game_id), self._store.due_times
        table = game.table
        if table is None or table.finished:
            return await due_times.set(game_id, table.version if table else 0, None)
        limit, seat = await self._deadlines.limit(table), table.bot_seat
        if limit is None or self._store.clock.now() < limit:
            bot_time = None if seat is None else self._deadlines.bot_time(table)
            if seat is not None and bot_time and self._store.clock.now() >= bot_time:
                return await self._or_expire(table, self._play_bot(table, seat))
            return await due_times.set(game_id, table.version, min(filter(None, (limit, bot_time))))
        clock_runs = table.clock and table.deciding
        if not clock_runs and limit < self._up_since[self._store.keys.partition_of(game_id)]:
            await self._deadlines.restart(table)
            return game.wake_watchers()
        if table.deadline is None:
            return await self._execute(table, Expire())
        return await self._or_expire(table, self._execute(table, timeout_command(table)))

    async def _play_bot(self, table: TableState, seat: int) -> None:
        self._waiting_for_bots += 1
        try:
            if wait := self._bots.reserve_move(table):
                # Extend the claim, so that no replica takes the move over in the meantime.
                until = self._store.clock.now() + millis(wait) + CLAIM_MILLIS
                await self._store.due_times.set(table.id, table.version, until)
                await asyncio.sleep(wait)
            move = await self._bots.choose(table, seat)
        finally:
            self._waiting_for_bots -= 1
        await self._execute(table, move, seat)

    async def _or_expire(self, table: TableState, action: Awaitable[None]) -> None:
        """Runs the action. If the game's rules keep failing at it, the game expires in the end."""
        try:
            await action
        except (Stale, Unavailable, Exhausted):
            raise
        except Exception:
            if not self._deadlines.is_idle(table):
                raise
            await self._execute(table, Expire())

    async def _execute(self, seen: TableState, command: Message, seat: int | None = None) -> None:
        """With a `seat`, the command is its bot's move, which holds as long as a player's would."""

        def still_holds(table: TableState) -> bool:
            if seat is None or table.version == seen.version:
                return table.head_hash == seen.head_hash
            return table.bot_seat == seat and table.move_holds(seat, seen.version)

        async def decide_if_unchanged(table: TableState | None) -> Commit:
            if table is None or not still_holds(table):
                raise Stale("STALE_VERSION", "The game has moved on.")
            return decide(table, SERVER, command, self._store.clock.now())

        await self._games.execute(seen.id, decide_if_unchanged)

    async def _back_off(self, game_id: str, error: Exception) -> None:
        failures = self._backoffs.get(game_id, FailureRun()).failures + 1
        pause = min(CLAIM_MILLIS * 2 ** min(failures - 1, 16), LONGEST_BACK_OFF_MILLIS)
        if isinstance(error, Unreadable):  # its due time is left to the replicas that can read it
            self._backoffs[game_id] = FailureRun(failures, self._store.clock.now() + 2 * pause)
            if failures == 1:
                log.warning("A game is due that cannot be read.", game_id=game_id, error=str(error))
            return
        self._backoffs[game_id] = FailureRun(failures)
        metrics.TIMER_FAILURES.inc()
        details = {"error": str(error)} if isinstance(error, Refusal) else {"exc_info": error}
        log.error("A timer failed.", game_id=game_id, retry_in_millis=pause, **details)
        with suppress(Refusal):
            await self._store.due_times.postpone(game_id, self._store.clock.now() + pause)
