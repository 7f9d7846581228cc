"""Each partition's feed: a pointer to every commit, in the order in which they were stored."""

import asyncio
from typing import NamedTuple

from google.protobuf.message import DecodeError

from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.present import summarise
from rapsheet.domain.table.recorder import Commit
from rapsheet.service.store.redis.database import Database
from rapsheet.service.store.redis.keyspace import Keyspace
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.table_pb2 import PlayerLeft


class Cursor(NamedTuple):
    """A position in a feed. The digest covers every commit up to it, which reveals a rollback."""

    position: int = 0
    digest: bytes = b""


class FeedEntry(NamedTuple):
    cursor: Cursor
    pointer: FeedPointer


class FeedDiverged(Exception):
    """The feed no longer holds what a cursor had read: Redis has lost writes."""


def pointer_to(commit: Commit) -> FeedPointer:
    """A commit's feed entry. It has the game's summary only if the commit changed that."""
    before, after = commit.before, commit.after
    pointer = FeedPointer(
        game_id=after.id, first_version=before.version + 1, last_version=after.version
    )
    if not before.version:
        pointer.summary.CopyFrom(summarise(after))
    elif before.seating != after.seating or before.waiting_for != after.waiting_for:
        pointer.summary.CopyFrom(summarise(after))
        pointer.previous_status = before.seating.status
        if previous := before.on_turn:
            pointer.previous_turn = previous.player_id
        last = commit.entries[-1].payload
        if isinstance(last, PlayerLeft) and (leaver := before.seating.seats[last.seat]):
            pointer.left = leaver.player_id
    return pointer


def freshness_token(partition: int, position: int) -> str:
    return f"{partition}.{position}"


def positions(cursors: list[Cursor]) -> dict[int, int]:
    """Each cursor's position, by partition."""
    return {partition: cursor.position for partition, cursor in enumerate(cursors)}


class Feeds:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys

    async def head(self, partition: int) -> Cursor:
        key = self._keys.feed(partition)
        entries = await self._database.call("XREVRANGE", key, "+", "-", "COUNT", 1)
        return (
            Cursor(int(entries[0][0].partition(b"-")[0]), entries[0][1][1]) if entries else Cursor()
        )

    async def heads(self) -> list[Cursor]:
        return await asyncio.gather(*map(self.head, self._keys.partitions))

    async def read(self, partition: int, after: Cursor, count: int) -> list[FeedEntry]:
        """Up to `count` entries after the cursor, or `FeedDiverged`."""
        key, position = self._keys.feed(partition), after.position
        limit = count + bool(position)
        entries = await self._database.call("XRANGE", key, position, "+", "COUNT", limit)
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
