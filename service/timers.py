"""Serves whatever falls due, on any replica: a bot's turn, a deadline, an idle game's end."""

import asyncio
from contextlib import suppress

from cachetools import LRUCache
from google.protobuf.message import Message

from rapsheet.domain.refusal import Refusal, Stale, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service import metrics
from rapsheet.service.clock import now_millis
from rapsheet.service.games import Games
from rapsheet.service.logs import log
from rapsheet.service.schedule import Schedule, waits_for_bot
from rapsheet.service.store.database import StoreUnavailable
from rapsheet.service.store.opening import Store
from rapsheet.service.thinking import Thinking
from rapsheet.v1.table_pb2 import Expire, TimeOut

POLL_SECONDS = 0.25
TIMER_SLACK_SECONDS = 0.002  # the event loop may wake a millisecond early
CLAIM_MILLIS = 3000
CLAIM_COUNT = 64
MAX_SERVING = 1024
LONGEST_BACK_OFF_MILLIS = 300_000
# A longer gap between polls means that this process was not serving: frozen, say.
OUTAGE_MILLIS = 3000


class Timers:
    def __init__(self, store: Store, games: Games, schedule: Schedule, thinking: Thinking) -> None:
        self._store = store
        self._games = games
        self._schedule = schedule
        self._thinking = thinking
        self._serving: dict[str, asyncio.Task[None]] = {}
        self._again: set[str] = set()
        self._failures: LRUCache[str, int] = LRUCache(MAX_SERVING)
        self._polled_at = [0 for _ in store.keys.partitions]
        self._serving_since = [now_millis() for _ in store.keys.partitions]
        self._stopped = False

    async def start(self) -> None:
        """Restarts the clocks that ran out while no server ran, before callers look at them."""
        await asyncio.gather(*map(self._poll, self._store.keys.partitions))
        if self._serving:
            await asyncio.wait(self._serving.values(), timeout=POLL_SECONDS)

    async def run(self) -> None:
        try:
            await asyncio.gather(*map(self._keep_polling, self._store.keys.partitions))
        finally:
            self._stopped = True
            for task in self._serving.values():
                task.cancel()

    def notice(self, table: TableState) -> None:
        """Plays a bot's turn without waiting for a poll, after a commit by this process."""
        if waits_for_bot(table):
            patience = self._schedule.patience(table)
            delay = patience and patience / 1000 + TIMER_SLACK_SECONDS
            asyncio.get_running_loop().call_later(delay, self._begin_serving, table.id)

    async def _keep_polling(self, partition: int) -> None:
        loop = asyncio.get_running_loop()
        while True:
            # Waking on the same tick lets all partitions share a round trip.
            await asyncio.sleep(POLL_SECONDS - loop.time() % POLL_SECONDS + TIMER_SLACK_SECONDS)
            await self._poll(partition)

    async def _poll(self, partition: int) -> None:
        now = now_millis()
        count = CLAIM_COUNT if len(self._serving) - self._thinking.waiting < MAX_SERVING else 0
        try:
            due = await self._store.due.claim(partition, now, now + CLAIM_MILLIS, count)
        except Refusal:
            self._polled_at[partition] = 0
            return
        if now_millis() - self._polled_at[partition] > OUTAGE_MILLIS:
            self._serving_since[partition] = now_millis()
        self._polled_at[partition] = now_millis()
        for game_id, since in due.items():
            metrics.TIMER_LAG.observe((now - since) / 1000)
            self._begin_serving(game_id)

    def _begin_serving(self, game_id: str) -> None:
        if game_id in self._serving:
            self._again.add(game_id)
        elif not self._stopped:
            self._serving[game_id] = asyncio.create_task(self._serve(game_id))

    async def _serve(self, game_id: str) -> None:
        try:
            await self._act(game_id)
            self._failures.pop(game_id, None)
        except (Stale, StoreUnavailable):
            pass  # someone else got there first, or the claim runs out and it is tried again
        except Exception as error:
            await self._back_off(game_id, error)
        finally:
            del self._serving[game_id]
            if game_id in self._again:
                self._again.remove(game_id)
                self._begin_serving(game_id)

    async def _act(self, game_id: str) -> None:
        live, due_times = await self._games.load(game_id), self._store.due
        table, now = live.table, now_millis()
        if table is None or table.finished:
            return await due_times.set(game_id, table.version if table else 0, None)
        patience = self._schedule.patience(table)
        deadline = max(table.time + patience, live.restarted_deadline)
        if now < deadline:
            return await due_times.set(game_id, table.version, deadline)
        if (occupant := table.on_turn) and occupant.bot:
            return await self._execute(table, await self._thinking.choose(table, occupant.bot))
        if deadline < self._serving_since[self._store.keys.partition_of(game_id)]:
            await due_times.restart_clock(table, now + patience)
            if live.table is table:
                live.restarted_deadline = now + patience
                live.wake()
            return None
        return await self._execute(table, Expire() if table.deadline is None else TimeOut())

    async def _execute(self, seen: TableState, command: Message) -> None:
        async def decide_if_unchanged(table: TableState | None) -> Commit:
            if table is None or table.head_hash != seen.head_hash:
                raise Stale("STALE_VERSION", "The game has moved on.")
            return decide(table, SERVER, command, now_millis())

        await self._games.execute(seen.id, decide_if_unchanged)

    async def _back_off(self, game_id: str, error: Exception) -> None:
        failures = self._failures[game_id] = self._failures.get(game_id, 0) + 1
        if isinstance(error, Unreadable):  # its due time is left to the replicas that can read it
            if failures == 1:
                log.warning("A game is due that cannot be read.", game_id=game_id, error=str(error))
            return
        pause = min(CLAIM_MILLIS * 2 ** min(failures - 1, 16), LONGEST_BACK_OFF_MILLIS)
        metrics.TIMER_FAILURES.inc()
        details = {"error": str(error)} if isinstance(error, Refusal) else {"exc_info": error}
        log.error("A timer failed.", game_id=game_id, retry_in_millis=pause, **details)
        with suppress(Refusal):
            await self._store.due.postpone(game_id, now_millis() + pause)
