"""Lets a query of the ratings wait for the caller's own last rated game."""

import asyncio
from collections.abc import Mapping

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.log.feeds import Cursor, FeedArchived, FeedDiverged
from rapsheet.service.store import Store
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED

LONGEST_WAIT = 5
PAUSE_SECONDS = 0.05
LOOKED_AT = 256  # commits of a feed, at most


async def await_ratings(store: Store, wanted: Mapping[int, int], deadline: float | None) -> None:
    """Waits briefly until the ledger has every rated game up to these positions of the feeds.

    It does not fail, so that a ledger which is behind keeps no player from their record.
    """
    clock, count = asyncio.get_running_loop().time, len(store.keys.partitions)
    give_up = give_up_time(deadline)
    while wanted and clock() < give_up:
        cursors = (await store.ledger.head()).positions(count).cursors
        behind = {p: n for p, n in wanted.items() if cursors[p].position < n}
        waits = await asyncio.gather(*[_is_due(store, p, cursors[p], n) for p, n in behind.items()])
        if wanted := {p: n for (p, n), due in zip(behind.items(), waits, strict=True) if due}:
            await asyncio.sleep(PAUSE_SECONDS)


def give_up_time(deadline: float | None) -> float:
    """When a call stops waiting for the sequencer, on the event loop's clock."""
    now = asyncio.get_running_loop().time()
    return now + (LONGEST_WAIT if deadline is None else min(LONGEST_WAIT, (deadline - now) * 0.7))


async def _is_due(store: Store, partition: int, after: Cursor, position: int) -> bool:
    """Whether a rated game has just ended between the cursor and that position."""
    if position - after.position > LOOKED_AT:
        return False  # the sequencer is too far behind to wait for
    try:
        entries = await store.feeds.read_recent(partition, after, position - after.position)
    except (FeedArchived, FeedDiverged, Unreadable):
        return False
    return any(p.summary.rated and p.summary.status == GAME_STATUS_FINISHED for _, p in entries)
