"""Turns a stretch of one partition's feed into each projection's changes."""

from collections.abc import Sequence
from typing import NamedTuple

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.projections.model import Change, Log, Projection, Update
from rapsheet.service.readmodels.checkpoint import LOST_COMMITS
from rapsheet.service.readmodels.reading import read_log
from rapsheet.service.store.database import StoreUnavailable
from rapsheet.service.store.feed import Cursor, FeedDiverged, FeedEntry
from rapsheet.service.store.opening import Store
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED

# These keep one pass short, and the logs that it holds few.
MAX_COMMITS = 500
MAX_ENDINGS = 16


class Folded(NamedTuple):
    cursor: Cursor
    changes: Sequence[Change] = ()
    more: bool = False  # the feed goes on
    halt: str = ""  # why the commit after the cursor cannot be applied


class Stretch:
    """The commits after a cursor. Projections that stand there share it, and its logs."""

    def __init__(self, store: Store, catalog: Catalog, partition: int, after: Cursor) -> None:
        self._store = store
        self._catalog = catalog
        self._partition = partition
        self._after = after
        self._logs: dict[str, Log] = {}

    async def fold(self, projections: Sequence[Projection]) -> list[Folded]:
        try:
            found = await self._store.feeds.read(self._partition, self._after, MAX_COMMITS)
            entries, updates = _net_updates(found)
            more = len(entries) < len(found) or len(found) == MAX_COMMITS
            return [await self._fold(each, entries, updates, more) for each in projections]
        except FeedDiverged:
            halt = LOST_COMMITS
        except Unreadable as error:
            halt = error.message
        return [Folded(self._after, halt=halt)] * len(projections)

    async def _fold(
        self,
        projection: Projection,
        entries: list[FeedEntry],
        updates: list[tuple[int, Update]],
        more: bool,
    ) -> Folded:
        changes: list[Change] = []
        for last, update in updates:
            game = update.game
            try:
                if game.status == GAME_STATUS_FINISHED and projection.needs_log(game):
                    update = update._replace(log=await self._log(entries[last]))
                changes += projection.fold(update)
            except StoreUnavailable:
                raise
            except Exception as error:
                # Nothing is ever skipped: what precedes the commit is applied, and no more.
                sound = await self._fold(projection, *_net_updates(entries[:last]), more=False)
                why = error.message if isinstance(error, Unreadable) else f"It failed: {error!r}"
                return sound if sound.halt else sound._replace(halt=f"Game {game.id}: {why}")
        return Folded(entries[-1].cursor if entries else self._after, changes, more)

    async def _log(self, ending: FeedEntry) -> Log:
        game_id = ending.pointer.game_id
        if game_id not in self._logs:
            self._logs[game_id] = await read_log(self._store.logs, self._catalog, ending.pointer)
        return self._logs[game_id]


def _net_updates(entries: list[FeedEntry]) -> tuple[list[FeedEntry], list[tuple[int, Update]]]:
    """The entries that one pass takes, and an update a game, with its last entry's index."""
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
