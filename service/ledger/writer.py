"""Appends entries to a ledger, each once, and folds the rated ones into the ratings."""

import asyncio
from collections.abc import Sequence

from rapsheet.domain.ledger.leaves import leaf_of
from rapsheet.domain.ledger.merkle import Frontier, Span, subtrees_of
from rapsheet.domain.ledger.ratings import rate
from rapsheet.service.core.pacing import TimeSlicer
from rapsheet.service.ledger.ratings import RatingsStore
from rapsheet.service.ledger.store import LedgerDamaged, LedgerHead, LedgerRow, LedgerStore, Write
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry

RATED_AT_ONCE = 8


class LedgerWriter:
    """Any number may run at once: an append holds only if the head is still the one it read."""

    def __init__(self, ledger: LedgerStore, ratings: RatingsStore, slicer: TimeSlicer) -> None:
        self._ledger = ledger
        self._ratings = ratings
        self._slicer = slicer
        self._frontier = Frontier()

    async def append(
        self, head: LedgerHead, entries: Sequence[StoredLedgerEntry], feeds: bytes
    ) -> LedgerHead | None:
        """Stores the new entries with the feeds' positions. None if another writer was first."""
        if not entries:
            after = head._replace(feeds=feeds)
            return after if await self._ledger.append(head, after, [], {}, []) else None
        frontier = await self._frontier_at(head)
        indexes = await self._ledger.indexes(list({each.game_id for each in entries} - {""}))
        known = await self._known_endings(indexes)
        rows, changed = [], {}
        async for some in self._slicer.slices(entries):
            for entry in some:
                if (entry.game_id, entry.head_hash) in known:
                    continue
                known.add((entry.game_id, entry.head_hash))
                if entry.game_id:
                    if numbers := indexes[entry.game_id]:
                        entry.ClearField("rated_result")  # only a game's first ending is rated
                    changed[entry.game_id] = indexes[entry.game_id] = [*numbers, frontier.size]
                number = frontier.size
                rows.append(LedgerRow(number, entry, b"".join(frontier.append(leaf_of(entry)))))
        after = head._replace(size=frontier.size, root=frontier.root, feeds=feeds)
        if not head.has_outdated_ratings:
            after = after._replace(pairwise=frontier.size)
        if not await self._ledger.append(head, after, rows, changed, await self._rate(rows)):
            return None
        self._frontier = frontier
        return after

    async def _frontier_at(self, head: LedgerHead) -> Frontier:
        if (self._frontier.size, self._frontier.root) == (head.size, head.root):
            return self._frontier.copy()
        hashes = await self._ledger.subtree_hashes(subtrees_of(Span(0, head.size)))
        if (frontier := Frontier(head.size, hashes)).root != head.root:
            raise LedgerDamaged("its entries do not give its root")
        return frontier

    async def _known_endings(self, indexes: dict[str, list[int]]) -> set[tuple[str, bytes]]:
        reads = [self._ledger.range(n, n + 1) for numbers in indexes.values() for n in numbers]
        return {(row.entry.game_id, row.entry.head_hash) for [row] in await asyncio.gather(*reads)}

    async def _rate(self, rows: Sequence[LedgerRow]) -> list[Write]:
        rated = [(n, entry.rated_result) for n, entry, _ in rows if entry.HasField("rated_result")]
        keys = list({(r.game_type, player) for _, r in rated for player in r.player_ids})
        skills, writes = dict(zip(keys, await self._ratings.skills(keys), strict=True)), []
        async for some in self._slicer.slices(rated, RATED_AT_ONCE):
            for index, result in some:
                players = [(result.game_type, player_id) for player_id in result.player_ids]
                before = [skills[player] for player in players]
                after = rate(result, before, index)
                skills.update(zip(players, after, strict=True))
                writes += self._ratings.writes(index, result, before, after)
        return writes
