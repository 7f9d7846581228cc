"""Each partition's feed: a pointer to every commit, in the order in which they were stored."""

import asyncio
from copy import deepcopy
from typing import NamedTuple

from google.protobuf.message import DecodeError

from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.show.games import summarise
from rapsheet.domain.table.state import TableState
from rapsheet.service.log.archive import Archive
from rapsheet.service.log.feed_segments import SEGMENT_ENTRIES, FeedSegments, Segment
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.storage.v1.archive_pb2 import ArchivedFeed
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.table_pb2 import PlayerLeft, SeatReplaced


class Cursor(NamedTuple):
    """A position in a feed. The digest covers every commit up to it, which reveals a rollback."""

    position: int = 0
    digest: bytes = b""


class FeedEntry(NamedTuple):
    cursor: Cursor
    pointer: FeedPointer


class FeedDiverged(Exception):
    """The feed no longer holds what a cursor had read: Redis has lost writes."""


class FeedArchived(Exception):
    """The entries after a cursor have moved to the archive."""

    def __init__(self, segment: Segment) -> None:
        self.segment = segment  # which holds the first of them


def pointer_to(commit: Commit) -> FeedPointer:
    """A commit's feed entry. It has the game's summary only if a reader could not infer that."""
    before, after = commit.before, commit.after
    pointer = FeedPointer(
        game_id=after.id, first_version=before.version + 1, last_version=after.version
    )
    if not before.version:
        pointer.summary.CopyFrom(summarise(after))
    elif (
        before.seating != after.seating
        or before.waiting_for != after.waiting_for
        or (after.turns and _needs_own_summary(before, after))
    ):
        pointer.summary.CopyFrom(summarise(after))
        pointer.previous_status = before.seating.status
        if (previous := before.on_turn) and not previous.autopilot:
            pointer.previous_turn = previous.player_id
        if after.simultaneous:
            pointer.still_waited_for.extend(_still_waited_for(before, after))
        last = commit.entries[-1].payload
        if isinstance(last, PlayerLeft | SeatReplaced):
            leaver = before.seating.seats[last.seat]
            pointer.left = leaver.player_id if leaver else ""
            pointer.seated = last.player_id if isinstance(last, SeatReplaced) else ""
    return pointer


def _needs_own_summary(before: TableState, after: TableState) -> bool:
    """Readers infer a summary from the one before, and take a `move_timeout` to start afresh."""
    restarts = after.config.created.move_timeout_millis
    return bool(after.simultaneous or restarts or before.deadline != after.deadline)


def _still_waited_for(before: TableState, after: TableState) -> list[str]:
    """The last to decide in a round may be waited for in the next at once, which is a new turn."""
    if not (before.turns and after.turns):
        return []
    old, new = before.turns.clocks, after.turns.clocks
    seats = [seat for seat in before.deciding if seat in after.deciding and not before.bot_of(seat)]
    holders = [before.seating.seats[seat] for seat in seats if new[seat].turns <= old[seat].turns]
    return [each.player_id for each in holders if each]


def freshness_token(partition: int, position: int) -> str:
    return f"{partition}.{position}"


def positions(cursors: list[Cursor]) -> dict[int, int]:
    """Each cursor's position, by partition."""
    return {partition: cursor.position for partition, cursor in enumerate(cursors)}


class Feeds:
    """The current feeds or, with another `name`, the drafts that are to replace them."""

    def __init__(
        self, database: Database, keys: Keyspace, archive: Archive, name: str = "feed"
    ) -> None:
        self._database = database
        self._segments = FeedSegments(database, keys, archive)
        self._names = [keys.within(partition, name) for partition in keys.partitions]

    async def head(self, partition: int) -> Cursor:
        key = self._names[partition]
        entries = await self._database.call("XREVRANGE", key, "+", "-", "COUNT", 1)
        return (
            Cursor(int(entries[0][0].partition(b"-")[0]), entries[0][1][1]) if entries else Cursor()
        )

    async def last(self, partition: int) -> FeedPointer | None:
        key = self._names[partition]
        entries = await self._database.call("XREVRANGE", key, "+", "-", "COUNT", 1)
        return FeedPointer.FromString(entries[0][1][3]) if entries else None

    async def heads(self) -> list[Cursor]:
        return await asyncio.gather(*map(self.head, range(len(self._names))))

    async def read(self, partition: int, after: Cursor, count: int) -> list[FeedEntry]:
        """The `count` entries after the cursor, or as many as there are; or `FeedDiverged`."""
        found: list[FeedEntry] = []
        while (wanted := count - len(found)) > 0:
            try:
                return found + await self.read_recent(partition, after, wanted)
            except FeedArchived as moved:
                part = await self._segments.read(partition, moved.segment)
            found += _entries_after(part, after, wanted)
            after = found[-1].cursor
        return found

    async def read_recent(self, partition: int, after: Cursor, count: int) -> list[FeedEntry]:
        """Like `read`, but it raises `FeedArchived` rather than depend on the archive."""
        key, position = self._names[partition], after.position
        limit = count + bool(position)
        entries = await self._database.call("XRANGE", key, position, "+", "COUNT", limit)
        trimmed = entries and entries[0][0] != b"%d-0" % (position or 1)
        if trimmed and (segment := await self._segments.holding(key, position + 1)):
            raise FeedArchived(segment)
        if position and (not entries or entries.pop(0)[1][1] != after.digest):
            raise FeedDiverged
        if entries and entries[-1][0] != b"%d-0" % (position + len(entries)):
            raise Unreadable("a feed from which entries have been deleted")
        try:
            found = [
                FeedEntry(Cursor(number, digest), FeedPointer.FromString(pointer))
                for number, (_, (_, digest, _, pointer)) in enumerate(entries, start=position + 1)
            ]
        except (DecodeError, ValueError):
            raise Unreadable("a feed entry of an unknown form") from None
        if not all(pointer.last_version for _, pointer in found):
            raise Unreadable("a feed entry that points to no event")
        return found

    async def archived_up_to(self, partition: int) -> Cursor:
        newest = await self._segments.newest(self._names[partition])
        return Cursor(newest.last, newest.digest.encode()) if newest else Cursor()

    async def archive_segment(self, partition: int, up_to: int) -> bool:
        """Moves the oldest entries, none past that position. False if there was none to move."""
        after = await self.archived_up_to(partition)
        if (count := min(SEGMENT_ENTRIES, up_to - after.position)) <= 0:
            return False
        try:
            entries = await self.read_recent(partition, after, count)
        except FeedArchived:  # by another archiver, just now
            return True
        if entries:
            part = ArchivedFeed(
                partition=partition,
                first_position=after.position + 1,
                digests=[after.digest, *[cursor.digest for cursor, _ in entries]],
                commits=[pointer for _, pointer in entries],
            )
            await self._segments.move(self._names[partition], part)
        return bool(entries)


def _entries_after(part: ArchivedFeed, after: Cursor, count: int) -> list[FeedEntry]:
    """Each pointer is a copy, since the segment is cached."""
    start = after.position + 1 - part.first_position
    if after.position and part.digests[start] != after.digest:
        raise FeedDiverged
    return [
        FeedEntry(Cursor(part.first_position + n, part.digests[n + 1]), deepcopy(part.commits[n]))
        for n in range(start, min(start + count, len(part.commits)))
    ]
