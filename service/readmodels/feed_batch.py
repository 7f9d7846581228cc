"""Folds a batch of one partition's feed entries into each projection's changes."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.evolve import read_opening
from rapsheet.projections.model import Change, Log, Projection, Update
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.pacing import SLICE
from rapsheet.service.log.feeds import Cursor, FeedDiverged, FeedEntry
from rapsheet.service.readmodels.checkpoint import LOST_COMMITS
from rapsheet.service.store import Store
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED

# These bound the time of one pass, and the number of logs that it holds in memory.
MAX_COMMITS = 500
MAX_ENDINGS = 16
PARSED_AT_ONCE = 256
LONG_LOG = 2000  # events


class FoldResult(NamedTuple):
    cursor: Cursor
    changes: Sequence[Change] = ()
    more: bool = False  # the feed has further entries
    halt: str = ""  # why the commit after the cursor cannot be applied


class FeedBatch:
    """The commits after a cursor, read once for all projections that are at that cursor."""

    def __init__(self, store: Store, catalog: Catalog, partition: int, after: Cursor) -> None:
        self._store = store
        self._catalog = catalog
        self._partition = partition
        self._after = after
        self._logs: dict[str, Log] = {}

    async def fold(self, projections: Sequence[Projection]) -> list[FoldResult]:
        try:
            found = await self._store.feeds.read(self._partition, self._after, MAX_COMMITS)
            if found:  # in a Cluster, a failover could undo these commits and not the model
                await self._store.events.wait_for_replicas(found[-1].pointer.game_id)
            entries, updates = _net_updates(found)
            more = len(entries) < len(found) or len(found) == MAX_COMMITS
            return [await self._fold(each, entries, updates, more) for each in projections]
        except FeedDiverged:
            halt = LOST_COMMITS
        except Unreadable as error:
            halt = error.message
        return [FoldResult(self._after, halt=halt)] * len(projections)

    async def _fold(
        self,
        projection: Projection,
        entries: list[FeedEntry],
        updates: list[tuple[int, Update]],
        more: bool,
    ) -> FoldResult:
        changes: list[Change] = []
        for number, (last, update) in enumerate(updates, start=1):
            if not number % SLICE:
                await self._store.slicer.next_slice()
            game = update.game
            try:
                if game.status == GAME_STATUS_FINISHED and projection.needs_log(game):
                    update = update._replace(log=await self._log(entries[last]))
                if update.log and len(update.log.events) > LONG_LOG:
                    # A plug-in's tally cannot be cut into slices, so it runs beside the loop.
                    changes += await asyncio.to_thread(list, projection.fold(update))
                else:
                    changes += projection.fold(update)
            except StoreUnavailable:
                raise
            except Exception as error:
                # Apply the commits before the failing one, and halt there: none is ever skipped.
                applied = await self._fold(projection, *_net_updates(entries[:last]), more=False)
                why = error.message if isinstance(error, Unreadable) else f"It failed: {error!r}"
                return applied if applied.halt else applied._replace(halt=f"Game {game.id}: {why}")
        return FoldResult(entries[-1].cursor if entries else self._after, changes, more)

    async def _log(self, ending: FeedEntry) -> Log:
        """A finished game's own events, parsed but not folded."""
        game_id = ending.pointer.game_id
        if game_id not in self._logs:
            records = await self._store.events.records(game_id, 1, ending.pointer.last_version)
            game_type, _, _ = read_opening(self._catalog, records[0])
            own = []
            async for some in self._store.slicer.slices(records, PARSED_AT_ONCE):
                events = (read_entry(record, game_type.events).payload for record in some)
                own += [event for event in events if type(event) not in TABLE_EVENT_TYPES]
            self._logs[game_id] = Log(game_type.rules, own)
        return self._logs[game_id]


def _net_updates(entries: list[FeedEntry]) -> tuple[list[FeedEntry], list[tuple[int, Update]]]:
    """The entries that one pass takes, and each game's net update with its last entry's index."""
    by_game: dict[str, list[int]] = {}
    endings = 0
    for index, (_, pointer) in enumerate(entries):
        if pointer.HasField("summary"):
            by_game.setdefault(pointer.game_id, []).append(index)
            endings += pointer.summary.status == GAME_STATUS_FINISHED
            if endings == MAX_ENDINGS:
                entries = entries[: index + 1]
                break
    updates = []
    for indices in by_game.values():
        first, game = entries[indices[0]].pointer, entries[indices[-1]].pointer.summary
        left = frozenset(player for index in indices if (player := entries[index].pointer.left))
        updates.append(
            (indices[-1], Update(game, first.previous_status, first.previous_turn, left))
        )
    return entries, updates
