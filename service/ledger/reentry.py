"""Enters the games that have come back from the archive, in the order that they once had."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.ledger.endings import entry_for, read_stretch
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.log.feeds import Cursor, FeedDiverged
from rapsheet.service.store import Store
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.storage.v1.storage_pb2 import FeedPointer

COMMITS_AT_ONCE = 1000
ENTRIES_AT_ONCE = 32

Places = Sequence[Mapping[str, int]]  # games' indexes under each earlier origin, the oldest first


async def enter_in_order(
    store: Store, find_places: Callable[[set[str]], Awaitable[Places]]
) -> None:
    """Enters every finished game that the ledger lacks. The sequencer then passes over them."""
    if not (head := await store.ledger.head()).origin:
        return
    cursors = head.positions(len(store.keys.partitions)).cursors
    timed = [each for start in enumerate(cursors) for each in await _unentered(store, *start)]
    by_time = [entry for _, entry in sorted(timed, key=lambda e: (e[0], e[1].game_id))]
    entries = in_old_order(by_time, await find_places({entry.game_id for entry in by_time}))
    writer = LedgerWriter(store.ledger, store.ratings, store.slicer)
    for start in range(0, len(entries), ENTRIES_AT_ONCE):
        some = entries[start : start + ENTRIES_AT_ONCE]
        while not await writer.append(head, some, head.feeds):
            head = await store.ledger.head()
        head = await store.ledger.head()


def in_old_order(entries: list[StoredLedgerEntry], places: Places) -> list[StoredLedgerEntry]:
    """Games whose indexes are known swap places among themselves, and the rest stay."""
    for indexes in places:
        slots = [slot for slot, entry in enumerate(entries) if entry.game_id in indexes]
        known = sorted((entries[slot] for slot in slots), key=lambda e: indexes[e.game_id])
        for slot, entry in zip(slots, known, strict=True):
            entries[slot] = entry
    return entries


async def _unentered(
    store: Store, partition: int, after: Cursor
) -> list[tuple[int, StoredLedgerEntry]]:
    """Each with the time of its ending. What is damaged is left for the sequencer to report."""

    async def entries_of(ending: FeedPointer) -> list[tuple[int, StoredLedgerEntry]]:
        with suppress(Unreadable):
            if not await store.ledger.rows_of(ending.game_id):
                return [await entry_for(store, ending)]
        return []

    found: list[tuple[int, StoredLedgerEntry]] = []
    while True:
        try:
            stretch = await read_stretch(store, partition, after, COMMITS_AT_ONCE)
        except FeedDiverged:
            after = Cursor()
            continue
        except Unreadable:
            return found
        if stretch.until == after:
            return found
        found += [
            e for some in await asyncio.gather(*map(entries_of, stretch.endings)) for e in some
        ]
        after = stretch.until
