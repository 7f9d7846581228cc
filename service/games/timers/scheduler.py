"""Acts on games that fall due, on any replica: plays bots, fires timeouts, expires idle games."""

import asyncio
import sys
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from google.protobuf.message import Message
from prometheus_client import Counter, Histogram

from rapsheet.domain.refusal import Exhausted, Refusal, RulesMissing, Stale, Unavailable, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.domain.table.time.timeouts import timeout_command
from rapsheet.service.core.clock import Clock, millis
from rapsheet.service.core.errors import ANY_FAILURE, StoreUnavailable
from rapsheet.service.core.jobs import TIMER_SLACK_SECONDS, Job
from rapsheet.service.core.telemetry import LATENCY_BUCKETS, log
from rapsheet.service.games.bots.player import BotPlayer
from rapsheet.service.games.repository import GameRepository
from rapsheet.service.games.timers.deadlines import Deadlines
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.games.timers.orphans import Orphans
from rapsheet.service.games.timers.outages import Outages
from rapsheet.service.games.timers.referee import Referee
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.v1.table_pb2 import EndPause, Expire

POLL_SECONDS = 0.25
CLAIM_MILLIS = 3000
CLAIM_COUNT = 64
MAX_TASKS = 1024
FAILING_GAMES = 100_000
LONGEST_BACK_OFF_MILLIS = 300_000

TIMER_LAG = Histogram(
    "rapsheet_timer_lag_seconds",
    "A histogram of how late bots and timeouts ran.",
    buckets=LATENCY_BUCKETS,
)
TIMER_FAILURES = Counter("rapsheet_timer_failures", "Bot turns and timeouts that failed.")


class FailureRun(NamedTuple):
    failures: int = 0
    unreadable_until: int = 0  # until then this replica does not try to read the game again


@dataclass(eq=False)
class Scheduler:
    _games: GameRepository
    _referee: Referee
    _orphans: Orphans
    _due_times: DueTimes
    _outages: Outages
    _deadlines: Deadlines
    _bots: BotPlayer
    _clock: Clock
    _keys: Keyspace

    def __post_init__(self) -> None:
        self.jobs = [
            Job("timers", partial(self._poll, p), POLL_SECONDS, p) for p in self._keys.partitions
        ]
        self._handling: set[str] = set()  # the games that have a task
        self._again: set[str] = set()  # those that fell due once more meanwhile
        self._waiting_for_bots = 0  # tasks that cost nothing, so do not count against MAX_TASKS
        self._backoffs: LRUCache[str, FailureRun] = LRUCache(FAILING_GAMES)

    def on_local_commit(self, table: TableState) -> None:
        """Plays a bot's turn without waiting for a poll, after a commit by this process."""
        if table.bot_seat is not None:
            wait = max(0, self._deadlines.bot_time(table) - table.time)
            delay = wait and wait / 1000 + TIMER_SLACK_SECONDS
            asyncio.get_running_loop().call_later(delay, self._start_task, table.id)

    async def _poll(self, partition: int) -> None:
        now = self._clock.now()
        count = CLAIM_COUNT if len(self._handling) - self._waiting_for_bots < MAX_TASKS else 0
        due = await self._due_times.claim(partition, now, now + CLAIM_MILLIS, count)
        for game_id, since in due.items():
            if now >= self._backoffs.get(game_id, FailureRun()).unreadable_until:
                TIMER_LAG.observe((now - since) / 1000)
                self._start_task(game_id)

    def _start_task(self, game_id: str) -> None:
        job = self.jobs[self._keys.partition_of(game_id)]
        if game_id in self._handling:
            self._again.add(game_id)
        elif not job.stopped:
            self._handling.add(game_id)
            job.spawn(self._handle(game_id))

    async def _handle(self, game_id: str) -> None:
        try:
            try:
                await self._act(game_id)
            except RulesMissing as missing:
                if expiry := await self._orphans.expire(game_id, missing):
                    return self._leave_alone(game_id, missing, expiry)
            self._backoffs.pop(game_id, None)
        except (Stale, StoreUnavailable, Exhausted):
            pass  # someone else got there first, or the claim runs out and it is tried again
        except ANY_FAILURE as error:
            await self._back_off(game_id, error)
        finally:
            self._handling.remove(game_id)
            if game_id in self._again:
                self._again.remove(game_id)
                self._start_task(game_id)

    async def _act(self, game_id: str) -> None:
        """Does what is due, or corrects the due time if nothing is."""
        game = await self._games.load(game_id)
        table = game.table
        if table is None or table.finished:
            return await self._due_times.set(game_id, table.version if table else 0, None)
        await self._outages.refresh(game_id)
        limit, seat, now = self._deadlines.limit(table), table.bot_seat, self._clock.now()
        if limit is not None and now >= limit:
            if table.seating.pause:
                return await self._execute(table, EndPause())
            if table.deadline is None:
                return await self._execute(table, Expire())
            return await self._or_expire(table, self._execute(table, timeout_command(table)))
        bot_time = None if seat is None else self._deadlines.bot_time(table)
        if seat is not None and bot_time and now >= bot_time:
            return await self._or_expire(table, self._play_bot(table, seat))
        game.wake_watchers()  # an outage may have restarted the deadline
        due = min(filter(None, (limit, bot_time)))
        return await self._due_times.set(game_id, table.version, due)

    async def _play_bot(self, table: TableState, seat: int) -> None:
        self._waiting_for_bots += 1
        try:
            if wait := self._bots.reserve_move(table):
                # Extend the claim, so that no replica takes the move over in the meantime.
                until = self._clock.now() + millis(wait) + CLAIM_MILLIS
                await self._due_times.set(table.id, table.version, until)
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
        except ANY_FAILURE:
            if not self._deadlines.is_idle(table):
                raise
            await self._execute(table, Expire())

    async def _execute(self, seen: TableState, command: Message, seat: int | None = None) -> None:
        """Executes it unless the game has moved on. A bot's move has a `seat`, as a player's."""

        def still_holds(table: TableState) -> bool:
            if seat is None or table.version == seen.version:
                return table.head_hash == seen.head_hash
            return table.bot_seat == seat and table.move_holds(seat, seen.version)

        async def decide_if_unchanged(table: TableState | None) -> Commit:
            if table is None or not still_holds(table):
                raise Stale("STALE_VERSION", "The game has moved on.")
            return decide(table, SERVER, command, self._clock.now())

        await self._referee.execute(seen.id, decide_if_unchanged)

    async def _back_off(self, game_id: str, error: BaseException) -> None:
        if isinstance(error, Unreadable):
            self._leave_alone(game_id, error)
            return
        failures, pause = self._next_failure(game_id)
        self._backoffs[game_id] = FailureRun(failures)
        TIMER_FAILURES.inc()
        details = {"error": str(error)} if isinstance(error, Refusal) else {"exc_info": error}
        log.error("A timer failed.", game_id=game_id, retry_in_millis=pause, **details)
        with suppress(Refusal):
            await self._due_times.postpone(game_id, self._clock.now() + pause)

    def _leave_alone(self, game_id: str, error: Unreadable, expiry: int = sys.maxsize) -> None:
        """Leaves the game's due time to the replicas that can read it, until `expiry` at most."""
        failures, pause = self._next_failure(game_id)
        self._backoffs[game_id] = FailureRun(failures, min(self._clock.now() + 2 * pause, expiry))
        if failures == 1:
            log.warning("A game is due that cannot be read.", game_id=game_id, error=str(error))

    def _next_failure(self, game_id: str) -> tuple[int, int]:
        """Its number in the run, and the pause after it in milliseconds."""
        failures = self._backoffs.get(game_id, FailureRun()).failures + 1
        return failures, min(CLAIM_MILLIS * 2 ** min(failures - 1, 16), LONGEST_BACK_OFF_MILLIS)
