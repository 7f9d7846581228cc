"""Notices outages, and gives the time that they took back to the games' clocks.

Every replica beats. A gap in a partition's beats is an outage, so one replica's death is none.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.messages import type_url
from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.core.logging import log
from rapsheet.service.games.timers.uptime import Beat
from rapsheet.service.store import Store
from rapsheet.v1.table_pb2 import GiveBackTime, TermsSet

BEAT_SECONDS = 0.5
OUTAGE_MILLIS = 2000  # a longer gap between beats
BEAT_ATTEMPTS = 3
LEAST_MILLIS = 50  # less is the imprecision of the shared clock
START_SECONDS = 1
GAMES_AT_ONCE = 32


class Outages:
    """`settle` must store a game's `owed` commit, if it has one."""

    def __init__(self, store: Store, settle: Callable[[str], Awaitable[None]]) -> None:
        self._store = store
        self._settle = settle
        self._unsettled: set[int] = set()  # partitions whose outage this replica has ended
        self._settling: dict[int, asyncio.Task[None]] = {}

    async def watch(self, game_id: str) -> Beat:
        """Has outages recorded for this game's partition from now on."""
        return await self._beat(self._store.keys.partition_of(game_id), begin=True)

    async def owed(self, table: TableState) -> Commit | None:
        """The commit that gives back what the game has lost since its last event, if anything.

        It must come before any other command, which would charge that time to a clock.
        """
        if not table.clock or table.finished:
            return None
        outages = (await self.watch(table.id)).outages
        now = self._store.clock.now()
        lost = sum(max(0, min(end, now) - max(start, table.time)) for start, end in outages)
        if lost < LEAST_MILLIS or not table.deciding:
            return None
        return decide(table, SERVER, GiveBackTime(millis=lost), now)

    async def start(self) -> None:
        """Gives back the time in which no server ran; in most games, before callers can look."""
        await asyncio.gather(*map(self._beat_and_settle, self._store.keys.partitions))
        if self._settling:
            await asyncio.wait(self._settling.values(), timeout=START_SECONDS)

    async def run(self) -> None:
        try:
            await asyncio.gather(*map(self._keep_beating, self._store.keys.partitions))
        finally:
            for task in self._settling.values():
                task.cancel()

    async def _keep_beating(self, partition: int) -> None:
        loop = asyncio.get_running_loop()
        while True:
            # Waking on the same tick lets all partitions share a round trip.
            await asyncio.sleep(BEAT_SECONDS - loop.time() % BEAT_SECONDS + 0.002)
            await self._beat_and_settle(partition)

    async def _beat_and_settle(self, partition: int) -> None:
        with suppress(Refusal):
            await self._beat(partition, begin=False)
            if partition in self._unsettled and partition not in self._settling:
                self._unsettled.remove(partition)
                self._settling[partition] = asyncio.create_task(self._settle_all(partition))

    async def _beat(self, partition: int, begin: bool) -> Beat:
        """An outage may have begun while a slow answer was on its way, so then ask again."""
        for _ in range(BEAT_ATTEMPTS):
            asked_at = self._store.clock.now()
            beat = await self._store.uptime.beat(partition, OUTAGE_MILLIS, begin)
            if beat.ended_outage:
                self._unsettled.add(partition)
            if self._store.clock.now() - asked_at < OUTAGE_MILLIS / 2:
                break
        return beat

    async def _settle_all(self, partition: int) -> None:
        """Shows players their new deadlines now, rather than at the game's next command."""
        try:
            game_ids = list({each async for each in self._store.due_times.pending(partition)})
            for first in range(0, len(game_ids), GAMES_AT_ONCE):
                some = game_ids[first : first + GAMES_AT_ONCE]
                await asyncio.gather(*map(self._settle_if_clocked, some))
        except Refusal:
            self._unsettled.add(partition)
        finally:
            del self._settling[partition]

    async def _settle_if_clocked(self, game_id: str) -> None:
        """`TermsSet` is a game's second or third event, so other games need not be loaded."""
        try:
            for stored in await self._store.events.read(game_id, 2, 2):
                if type_url(TermsSet).encode() in stored.record.public:
                    terms = read_entry(stored.record, TABLE_EVENTS).payload
                    if isinstance(terms, TermsSet) and terms.HasField("clock"):
                        await self._settle(game_id)
        except Unreadable:
            pass  # a replica that can read it gives the time back at its next command
        except Refusal:
            raise
        except Exception as error:  # one game's faulty rules must not hold up the others
            log.error("Time cannot be given back.", game_id=game_id, exc_info=error)
