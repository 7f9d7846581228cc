"""The event store: one Redis stream for each game, with one entry for each event."""

from collections.abc import AsyncIterator
from importlib.resources import files
from typing import NamedTuple

from google.protobuf.message import DecodeError

from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record
from rapsheet.domain.table.recorder import Commit
from rapsheet.service.store.feeds import pointer_to
from rapsheet.service.store.redis.connection import Argument
from rapsheet.service.store.redis.database import Database, Script
from rapsheet.service.store.redis.keyspace import Keyspace
from rapsheet.storage.v1.storage_pb2 import StoredEvent

APPEND = Script(files(__package__).joinpath("append.lua").read_text())
PAGE = 500

# A script, so that the partition's key takes it to the right node of a Cluster.
SCAN = Script("""#!lua flags=no-writes
return redis.call('SCAN', ARGV[1], 'MATCH', ARGV[2], 'TYPE', 'stream', 'COUNT', 1000)
""")


class IdempotencyKey(NamedTuple):
    """Identifies a retried command: hashes of its caller and id, and of its body."""

    key: bytes = b""
    fingerprint: bytes = b""


NO_IDEMPOTENCY_KEY = IdempotencyKey()


class StoredRecord(NamedTuple):
    record: Record
    event: StoredEvent


class Appended(NamedTuple):
    position: int  # of the commit in its partition's feed


class Conflict:
    """The game's head is not the one that the commit was decided on. Nothing was stored."""


class EventStore:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys

    async def append(
        self, commit: Commit, idempotency: IdempotencyKey, due: int | None
    ) -> Appended | Conflict:
        """Stores a commit's events, its feed entry and the game's due time, in one step."""
        before, keys = commit.before, self._keys
        partition = keys.partition_of(before.id)
        pointer = pointer_to(commit).SerializeToString()
        arguments: list[Argument] = [
            before.version,
            before.head_hash,
            before.id,
            pointer,
            due or "",
        ]
        for record, _, payload in commit.entries:
            stored = StoredEvent(
                public_bytes=record.public,
                hidden_parts=record.hidden,
                command_key=idempotency.key,
                fingerprint=idempotency.fingerprint,
            )
            arguments += type(payload).__name__, record.hash, stored.SerializeToString()
            idempotency = NO_IDEMPOTENCY_KEY  # only a command's first event has it
        names = keys.game(before.id), keys.feed(partition), keys.due(partition)
        position: int = await self._database.run(APPEND, names, arguments, durable=True)
        return Appended(position) if position else Conflict()

    async def wait_for_replicas(self, game_id: str) -> None:
        """Waits until Redis's replicas have the game. WAIT needs a write before it to count."""
        if self._database.wait_replicas:
            barrier = self._keys.within(self._keys.partition_of(game_id), "barrier")
            await self._database.call("INCR", barrier, durable=True)

    async def read(self, game_id: str, first: int, count: int) -> list[StoredRecord]:
        """Up to `count` events, from version `first` on."""
        key = self._keys.game(game_id)
        entries = await self._database.call("XRANGE", key, first, "+", "COUNT", count)
        if entries and entries[-1][0] != b"%d-0" % (first + len(entries) - 1):
            raise Unreadable("a log from which events have been deleted")
        found = []
        try:
            for _, (_, _, _, event_hash, _, data) in entries:
                event = StoredEvent.FromString(data)
                record = Record(event.public_bytes, event.hidden_parts or (), event_hash)
                found.append(StoredRecord(record, event))
        except (DecodeError, ValueError):
            raise Unreadable("a log entry of an unknown form") from None
        return found

    async def pages(
        self, game_id: str, first: int = 1, last: int | None = None
    ) -> AsyncIterator[list[StoredRecord]]:
        """The events from version `first` to `last`, or to the head, a page at a time."""
        while (count := PAGE if last is None else min(PAGE, last - first + 1)) > 0:
            if page := await self.read(game_id, first, count):
                yield page
            if len(page) < count:
                return
            first += count

    async def records(self, game_id: str, first: int, last: int) -> list[Record]:
        """Exactly the events from version `first` to `last`, which a feed entry has pointed to."""
        records = [each.record async for page in self.pages(game_id, first, last) for each in page]
        if len(records) != last - first + 1:
            raise Unreadable("a log that lacks events to which the feed points")
        return records

    async def game_ids(self, partition: int) -> AsyncIterator[str]:
        """Every game's id, perhaps more than once. It scans all keys, so it is slow."""
        prefix, anchor = self._keys.within(partition, "game:"), [self._keys.feed(partition)]
        cursor = b"0"
        while True:
            cursor, keys = await self._database.run(SCAN, anchor, [cursor, f"{prefix}*"])
            for key in keys:
                yield key.decode(errors="replace").removeprefix(prefix)
            if cursor == b"0":
                return
