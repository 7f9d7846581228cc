"""Reads every commit of every game for one WatchFeed stream, without the hidden parts."""

import asyncio
from collections import deque
from collections.abc import Sequence
from itertools import islice

from cachetools import LRUCache

from rapsheet.domain.catalog import Catalog, GameType
from rapsheet.domain.refusal import NotNow
from rapsheet.domain.rules import SPECTATOR
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.evolve import read_opening
from rapsheet.domain.table.present import show_event
from rapsheet.service.store.feeds import Cursor, FeedDiverged, FeedEntry
from rapsheet.service.store.store import Store
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.admin_service_pb2 import FeedCommit

PAGE_BYTES = 256 * 1024
POINTERS_AT_ONCE = 64  # of each partition
COMMITS_AT_ONCE = 64
KNOWN_GAMES = 10_000


class FeedReader:
    """`cursors` is the position after the last page that was returned."""

    def __init__(self, store: Store, catalog: Catalog, cursors: list[Cursor]) -> None:
        self.cursors = cursors
        self._store = store
        self._catalog = catalog
        self._unsent: deque[tuple[int, FeedEntry]] = deque()
        self._game_types: LRUCache[str, GameType] = LRUCache(KNOWN_GAMES)

    async def next_page(self, heads: Sequence[Cursor]) -> list[FeedCommit]:
        """The next commits, or none. A partition whose cursor is at its head is not read."""
        if not self._unsent:
            moved = [p for p, cursor in enumerate(self.cursors) if cursor != heads[p]]
            for partition, entries in await asyncio.gather(*map(self._read_feed, moved)):
                self._unsent += [(partition, entry) for entry in entries]
        page: list[FeedCommit] = []
        size = 0
        while self._unsent:
            chunk = [entry.pointer for _, entry in islice(self._unsent, COMMITS_AT_ONCE)]
            for commit in await asyncio.gather(*map(self._show, chunk)):
                size += commit.ByteSize()
                if page and size > PAGE_BYTES:
                    return page
                page.append(commit)
                partition, entry = self._unsent.popleft()
                self.cursors[partition] = entry.cursor
        return page

    async def _read_feed(self, partition: int) -> tuple[int, list[FeedEntry]]:
        try:
            after = self.cursors[partition]
            return partition, await self._store.feeds.read(partition, after, POINTERS_AT_ONCE)
        except FeedDiverged:
            message = (
                "The store has lost commits that you were sent. Begin again without a cursor, and "
                "compare the events' hashes with those that you hold."
            )
            raise NotNow("HISTORY_DIVERGED", message) from None

    async def _show(self, pointer: FeedPointer) -> FeedCommit:
        event_store, game_id = self._store.events, pointer.game_id
        records = await event_store.records(game_id, pointer.first_version, pointer.last_version)
        if (game_type := self._game_types.get(game_id)) is None:
            [first] = await event_store.records(game_id, 1, 1)
            game_type, _, _ = read_opening(self._catalog, first)
            self._game_types[game_id] = game_type
        rules, types = game_type.rules, game_type.events
        events = [show_event(read_entry(record, types), rules, SPECTATOR) for record in records]
        return FeedCommit(game_id=game_id, game_type=rules.name, events=events)
