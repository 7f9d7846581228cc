"""Writes a ledger: appends entries, each once, with their ratings; or copies all of them afresh."""

import asyncio
from collections.abc import Sequence

from rapsheet.domain.ledger.leaves import leaf_of
from rapsheet.domain.ledger.merkle import Frontier, Span, subtrees_of
from rapsheet.domain.ledger.ratings import rate
from rapsheet.domain.refusal import Unavailable
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.pacing import Progress, TimeSlicer, no_progress
from rapsheet.service.core.telemetry import log
from rapsheet.service.ledger.ratings import RatingsStore
from rapsheet.service.ledger.store import (
    FeedPositions,
    LedgerDamaged,
    LedgerHead,
    LedgerRow,
    LedgerStore,
    Write,
    random_origin,
)
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.leases import Lease
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry

RATED_AT_ONCE = 8
PAGE = 256
LEASE_SECONDS = 5
REFOLD_SECONDS = 30  # Redis may be restored from older data while servers run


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
            after = after._replace(dated=frontier.size)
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


class LedgerRewriter:
    """Copies the entries into a draft, with new hashes, index and ratings, and swaps that in."""

    def __init__(self, database: Database, slicer: TimeSlicer) -> None:
        self.job = Job("ratings", self.refold, REFOLD_SECONDS)
        self._database = database
        self._slicer = slicer
        self._live = LedgerStore(database)

    async def rebuild_ratings(self, progress: Progress = no_progress) -> LedgerHead:
        """Keeps the origin, and so refuses a ledger whose entries no longer give its root."""
        return await self._rewrite((await self._live.head()).origin, [], progress)

    async def start_new_origin(self, last_checkpoint: str, progress: Progress) -> LedgerHead:
        first = StoredLedgerEntry(previous_checkpoint=last_checkpoint)
        return await self._rewrite(random_origin(), [first], progress)

    async def refold(self) -> None:
        """Computes stored ratings of an outdated kind again. One replica does it; the rest wait."""
        while (await self._live.head()).has_outdated_ratings:
            async with Lease(self._database, "ratings.lease", LEASE_SECONDS).held():
                if (head := await self._live.head()).has_outdated_ratings:
                    message = "Computing the ratings again, since their fold has changed."
                    log.info(message, entries=head.size)
                    await self.rebuild_ratings()

    async def rescan(self) -> None:
        """Has the sequencer read every feed again from its start."""
        start = FeedPositions.start(len(self._database.keys.partitions)).serialise()
        while not await self._writer(self._live).append(await self._live.head(), [], start):
            pass

    async def _rewrite(
        self, origin: str, first: list[StoredLedgerEntry], progress: Progress
    ) -> LedgerHead:
        live, draft = self._live, LedgerStore(self._database, ".draft")
        writer, copied, old_origin = self._writer(draft), 0, (await live.head()).origin
        await draft.discard()
        await draft.begin(origin, FeedPositions((), ()))
        head: LedgerHead | None = await draft.head()
        entries = first
        while head and (head := await writer.append(head, entries, head.feeds)):
            source = await live.head()
            if source.origin != old_origin:
                break
            rows = await live.rows(copied, PAGE)
            # A new origin has its own first entry, in place of that of the old one.
            entries = [row.entry for row in rows if row.entry.game_id or not first]
            if rows:
                copied = rows[-1].number + 1
                step = "Beginning a new origin" if first else "Rating"
                progress(step, copied, max(copied, source.size))
            elif not first and head.root != source.root:
                await draft.discard()
                raise LedgerDamaged("its entries do not give its root, so it needs a new origin")
            elif await live.replace_with(draft, source, head):
                return head
        raise Unavailable("CONTENDED", "Another command is rewriting the ledger; wait for it.")

    def _writer(self, ledger: LedgerStore) -> LedgerWriter:
        return LedgerWriter(ledger, RatingsStore(self._database, ledger.keys), self._slicer)
