"""Folds a batch of one partition's feed entries into each projection's changes."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapsheet.domain.catalog import TABLE_EVENT_TYPES, Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import parse
from rapsheet.domain.table.evolve import read_opening
from rapsheet.projections.model import Change, Log, Projection, Update
from rapsheet.service.core.errors import ANY_FAILURE, StoreUnavailable
from rapsheet.service.core.pacing import SLICE, TimeSlicer
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Cursor, FeedEntry
from rapsheet.service.log.follower import Follower
from rapsheet.service.readmodels.generation import LOST_COMMITS
from rapsheet.storage.v1.storage_pb2 import FeedPointer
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


class NetUpdates(NamedTuple):
    after: Cursor
    entries: list[FeedEntry]  # those that one pass takes
    updates: list[tuple[int, Update]]  # one for each game, with the index of its last entry
    more: bool


@dataclass(eq=False)
class FeedFolder:
    """Folds the commits after a cursor. They are read once for all projections at that cursor."""

    _follower: Follower
    _events: EventStore
    _catalog: Catalog
    _slicer: TimeSlicer

    async def fold(
        self, partition: int, after: Cursor, projections: Sequence[Projection]
    ) -> list[FoldResult]:
        try:
            batch = await self._follower.read(partition, after, MAX_COMMITS)
        except Unreadable as error:
            return [FoldResult(after, halt=error.message)] * len(projections)
        if batch.rewound:
            return [FoldResult(after, halt=LOST_COMMITS)] * len(projections)
        net, logs = _net_updates(after, batch.entries, batch.more), dict[str, Log]()
        return [await self._fold(each, net, logs) for each in projections]

    async def _fold(
        self, projection: Projection, net: NetUpdates, logs: dict[str, Log]
    ) -> FoldResult:
        """`logs` keeps the finished games' logs for the other projections."""
        after, entries, updates, more = net
        changes: list[Change] = []
        for number, (last, update) in enumerate(updates, start=1):
            if not number % SLICE:
                await self._slicer.next_slice()
            game = update.game
            try:
                if game.status == GAME_STATUS_FINISHED and projection.needs_log(game):
                    logs[game.id] = logs.get(game.id) or await self._read_log(entries[last].pointer)
                    update = update._replace(log=logs[game.id])
                if update.log and len(update.log.events) > LONG_LOG:
                    # A plug-in's tally cannot be cut into slices, so it runs beside the loop.
                    changes += await asyncio.to_thread(list, projection.fold(update))
                else:
                    changes += projection.fold(update)
            except StoreUnavailable:
                raise
            except ANY_FAILURE as error:
                # Apply the commits before the failing one, and halt there: none is ever skipped.
                earlier = _net_updates(after, entries[:last], more=False)
                applied = await self._fold(projection, earlier, logs)
                why = error.message if isinstance(error, Unreadable) else f"It failed: {error!r}"
                return applied if applied.halt else applied._replace(halt=f"Game {game.id}: {why}")
        return FoldResult(entries[-1].cursor if entries else after, changes, more)

    async def _read_log(self, ending: FeedPointer) -> Log:
        """A finished game's own events, parsed but not folded."""
        records = await self._events.records(ending.game_id, 1, ending.last_version)
        game_type, _, _ = read_opening(self._catalog, records[0])
        own = []
        async for some in self._slicer.slices(records, PARSED_AT_ONCE):
            events = [parse(public, hidden, game_type.events)[1] for public, hidden, _ in some]
            own += [event for event in events if type(event) not in TABLE_EVENT_TYPES]
        return Log(game_type.rules, own)


def _net_updates(after: Cursor, entries: list[FeedEntry], more: bool) -> NetUpdates:
    by_game: dict[str, list[int]] = {}
    endings = 0
    for index, (_, pointer) in enumerate(entries):
        if pointer.HasField("summary"):
            by_game.setdefault(pointer.game_id, []).append(index)
            endings += pointer.summary.status == GAME_STATUS_FINISHED
            if endings == MAX_ENDINGS:
                entries, more = entries[: index + 1], True
                break
    updates = []
    for indices in by_game.values():
        first, game = entries[indices[0]].pointer, entries[indices[-1]].pointer.summary
        left = frozenset(player for index in indices if (player := entries[index].pointer.left))
        update = Update(game, first.previous_status, first.previous_turn, left)
        updates.append((indices[-1], update))
    return NetUpdates(after, entries, updates, more)
