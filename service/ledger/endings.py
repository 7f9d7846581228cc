"""Finds the games that have ended, and makes their entries in the ledger."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import suppress
from itertools import compress

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import read_entry
from rapsheet.service.core.pacing import attempts
from rapsheet.service.ledger.store import LedgerStore
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Cursor, FeedArchived, FeedDiverged, FeedEntry, not_reached
from rapsheet.service.log.follower import Batch, Follower
from rapsheet.service.log.pointers import is_ending
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.table_pb2 import GameFinished

MAX_ENDINGS = 16  # of one partition, in one pass
COMMITS_AT_ONCE = 256
LONGEST_WAIT_SECONDS = 5  # for the sequencer, by a caller

TimedEntry = tuple[int, StoredLedgerEntry]  # with the time at which its game ended


class Endings:
    def __init__(self, follower: Follower, events: EventStore, ledger: LedgerStore) -> None:
        self._follower = follower
        self._events = events
        self._ledger = ledger

    async def read(self, partition: int, after: Cursor, count: int = COMMITS_AT_ONCE) -> Batch:
        """The endings among the next commits, up to `MAX_ENDINGS`."""
        batch = await self._follower.read(partition, after, count)
        endings = [entry for entry in batch.entries if is_ending(entry.pointer)]
        if len(endings) > MAX_ENDINGS:
            return Batch(endings[:MAX_ENDINGS], endings[MAX_ENDINGS - 1].cursor, more=True)
        return batch._replace(entries=endings)

    async def entry_for(self, ending: FeedPointer) -> TimedEntry:
        """Only a rated game has its whole log read."""
        game_id, version, summary = ending.game_id, ending.last_version, ending.summary
        [last] = await self._events.records(game_id, version, version)
        _, envelope, payload = read_entry(last, TABLE_EVENTS)
        if not isinstance(payload, GameFinished):
            raise Unreadable("a log that does not end where its feed says")
        reader = ResultReader()
        if summary.rated:
            async for page in self._events.pages(game_id, 1, version):
                for stored in page:
                    reader.see(stored.record)
        entry = StoredLedgerEntry(
            game_id=game_id,
            version=version,
            head_hash=last.hash,
            private=summary.private,
            rated_result=reader.result(),
        )
        return envelope.unix_millis, entry

    async def unentered(self, partition: int, after: Cursor) -> list[TimedEntry]:
        """All that the ledger lacks after the cursor. The sequencer reports what is damaged."""
        found: list[TimedEntry] = []

        async def add(ending: FeedEntry) -> None:
            with suppress(Unreadable):
                if not await self._ledger.rows_of(ending.pointer.game_id):
                    found.append(await self.entry_for(ending.pointer))

        with suppress(Unreadable):
            while (batch := await self.read(partition, after)).cursor != after:
                await asyncio.gather(*map(add, batch.entries))
                after = batch.cursor
        return found

    async def wait_for_ratings(self, wanted: Mapping[int, int], seconds_left: float) -> None:
        """Waits briefly until the ledger has every rated game up to these positions of the feeds.

        It does not fail, so that a ledger which is behind keeps no player from their record.
        """
        if not wanted:
            return
        async for _ in waiting_for_sequencer(seconds_left):
            cursors = (await self._ledger.head()).positions(len(self._follower.heads)).cursors
            behind = not_reached(cursors, wanted).items()
            due = await asyncio.gather(*[self._has_rated(p, cursors[p], n) for p, n in behind])
            if not (wanted := dict(compress(behind, due))):
                return

    async def _has_rated(self, partition: int, after: Cursor, position: int) -> bool:
        """Whether a rated game has just ended between the cursor and that position."""
        if (count := position - after.position) > COMMITS_AT_ONCE:
            return False  # the sequencer is too far behind to wait for
        try:
            entries = await self._follower.feeds.read_recent(partition, after, count)
        except (FeedArchived, FeedDiverged, Unreadable):
            return False
        return any(is_ending(pointer) and pointer.summary.rated for _, pointer in entries)


def waiting_for_sequencer(seconds_left: float) -> AsyncIterator[None]:
    """Polls for a few seconds at most, and leaves the call time to answer."""
    return attempts(min(LONGEST_WAIT_SECONDS, seconds_left * 0.7))


def by_time(timed: Iterable[TimedEntry]) -> list[StoredLedgerEntry]:
    """Sorts by time of ending, so that games entered again after a loss keep their order."""
    return [entry for _, entry in sorted(timed, key=lambda each: (each[0], each[1].game_id))]
