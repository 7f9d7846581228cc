"""What is in the archive and what still waits, for `rapsheet archive status`."""

from contextlib import suppress
from typing import NamedTuple

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.archive.partition import read_ending
from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.service.log.feed_segments import SEGMENT_ENTRIES
from rapsheet.service.log.feeds import FeedArchived, FeedDiverged
from rapsheet.service.store import Store
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED


class ArchiveStatus(NamedTuple):
    """The fields are those of `status --json`."""

    archive: str | None  # None if this Redis has never had one
    error: str | None  # why it cannot be used
    archived_games: int
    archived_bytes: int
    waiting_games: int  # finished, and still in Redis
    oldest_waiting_seconds: float  # since that game ended
    archived_commits: int
    commits_in_redis: int
    left_behind: list[str]  # the games that could not be archived


async def read_status(store: Store) -> ArchiveStatus:
    archive, partitions, error = store.archive, store.keys.partitions, None
    try:
        if archive.id:
            await archive.probe()
    except ArchiveUnavailable as outage:
        error = str(outage.cause)
    totals = [await store.archived_games.totals(each) for each in partitions]
    moved = sum([(await store.feeds.archived_up_to(each)).position for each in partitions])
    return ArchiveStatus(
        archive=archive.location if archive.id else None,
        error=error,
        archived_games=sum(each.games for each in totals),
        archived_bytes=sum(each.size for each in totals),
        waiting_games=await waiting_games(store),
        oldest_waiting_seconds=max([await _oldest_waiting(store, each) for each in partitions]),
        archived_commits=moved,
        commits_in_redis=sum(head.position for head in await store.feeds.heads()) - moved,
        left_behind=await left_behind(store),
    )


async def waiting_games(store: Store) -> int:
    """Counts the logs in Redis that have no due time."""
    count = 0
    for partition in store.keys.partitions:
        ids = list({each async for each in store.events.game_ids(partition, archived=False)})
        for start in range(0, len(ids), 1000):
            count += len(await store.due_times.not_pending(partition, ids[start : start + 1000]))
    return count


async def left_behind(store: Store) -> list[str]:
    games = store.archived_games
    return [each for p in store.keys.partitions for each in await games.left_behind(p)]


async def _oldest_waiting(store: Store, partition: int) -> float:
    cursor = await store.feeds.archived_up_to(partition)
    with suppress(FeedArchived, FeedDiverged, Unreadable):  # the archiver reports the last two
        while entries := await store.feeds.read_recent(partition, cursor, SEGMENT_ENTRIES):
            cursor = entries[-1].cursor
            for _, pointer in entries:
                if pointer.summary.status == GAME_STATUS_FINISHED and (
                    ended := (await read_ending(store, pointer.game_id, pointer.last_version))[0]
                ):
                    return max(0, store.clock.now() - ended) / 1000
    return 0.0
