"""The games' logs: one stream a game, one entry an event."""

from collections.abc import AsyncIterator
from importlib.resources import files
from typing import NamedTuple

from google.protobuf.message import DecodeError

from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record
from rapsheet.domain.table.recorder import Commit
from rapsheet.service.store.database import Database, Script
from rapsheet.service.store.feed import pointer_to
from rapsheet.service.store.keyspace import Keyspace
from rapsheet.service.store.lane import Argument
from rapsheet.storage.v1.storage_pb2 import StoredEvent

APPEND = Script(files(__package__).joinpath("append.lua").read_text())
PAGE = 500

# A script, so that the partition's key takes it to the right node of a Cluster.
SCAN = Script("""#!lua flags=no-writes
return redis.call('SCAN', ARGV[1], 'MATCH', ARGV[2], 'TYPE', 'stream', 'COUNT', 1000)
""")


class Stamp(NamedTuple):
    """How a command is known again when it is retried. Both parts are hashes."""

    key: bytes = b""
    fingerprint: bytes = b""


UNSTAMPED = Stamp()


class Stored(NamedTuple):
    record: Record
    event: StoredEvent


class Logs:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys

    async def append(self, commit: Commit, stamp: Stamp, due: int | None) -> int | None:
        """The commit's position in its feed, or None if the game's head has changed."""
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
                command_key=stamp.key,
                fingerprint=stamp.fingerprint,
            )
            arguments += type(payload).__name__, record.hash, stored.SerializeToString()
            stamp = UNSTAMPED
        names = keys.game(before.id), keys.feed(partition), keys.due(partition)
        position: int = await self._database.run(APPEND, names, arguments, durable=True)
        return position or None

    async def confirm(self, game_id: str) -> None:
        """Waits until the replicas have the game. WAIT means nothing without a write before it."""
        if self._database.wait_replicas:
            barrier = self._keys.within(self._keys.partition_of(game_id), "barrier")
            await self._database.call("INCR", barrier, durable=True)

    async def read(self, game_id: str, first: int, count: int) -> list[Stored]:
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
                found.append(Stored(record, event))
        except (DecodeError, ValueError):
            raise Unreadable("a log entry of an unknown form") from None
        return found

    async def pages(
        self, game_id: str, first: int = 1, last: int | None = None
    ) -> AsyncIterator[list[Stored]]:
        """The events from version `first` to `last`, or to the head, a page at a time."""
        while (count := PAGE if last is None else min(PAGE, last - first + 1)) > 0:
            if page := await self.read(game_id, first, count):
                yield page
            if len(page) < count:
                return
            first += count

    async def game_ids(self, partition: int) -> AsyncIterator[str]:
        """By a scan of all keys, which may name a game twice: for operators' commands only."""
        prefix, anchor = self._keys.within(partition, "game:"), [self._keys.feed(partition)]
        cursor = b"0"
        while True:
            cursor, keys = await self._database.run(SCAN, anchor, [cursor, f"{prefix}*"])
            for key in keys:
                yield key.decode(errors="replace").removeprefix(prefix)
            if cursor == b"0":
                return
