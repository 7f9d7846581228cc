"""The event store: a Redis stream for each game, or once that is archived, an object."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple, Self

from google.protobuf.message import DecodeError
from msgspec import Struct

from rapsheet.domain.chain import NO_HASH, event_hash, hidden_digest
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Record
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.core.errors import HistoryDiverged, KeyDamaged
from rapsheet.service.core.pacing import Meter, TimeSlicer, unmetered
from rapsheet.service.log.archived_games import ArchivedGames
from rapsheet.service.log.feeds import freshness_token
from rapsheet.service.log.pointers import pointer_to
from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.hints import CommitHints
from rapsheet.storage.v1.storage_pb2 import StoredEvent
from rapsheet.v1.envelope_pb2 import Envelope

APPEND = Script(files(__package__).joinpath("append.lua").read_text())
PAGE = 256  # events in one read from Redis
_new = tuple.__new__  # makes a named tuple faster than calling its class does


class IdempotencyKey(NamedTuple):
    """Identifies a retried command: hashes of its caller and id, and of its body."""

    key: bytes = b""
    fingerprint: bytes = b""


NO_IDEMPOTENCY_KEY = IdempotencyKey()


class StoredRecord(Struct, frozen=True):
    """An event's record, and what else is stored with it."""

    record: Record
    command_key: bytes
    data: bytes  # the serialised `StoredEvent`: a page of parsed ones is slow to allocate

    @classmethod
    def of(cls, record: Record, event: StoredEvent) -> Self:
        return cls(record, event.command_key, event.SerializeToString())

    @property
    def event(self) -> StoredEvent:
        return StoredEvent.FromString(self.data)


@dataclass(eq=False)
class EventStore:
    """`due_time` says when a game next needs the server, which is stored with each commit."""

    _database: Database
    archived: ArchivedGames
    _hints: CommitHints
    _slicer: TimeSlicer
    _due_time: Callable[[TableState], int | None]

    def __post_init__(self) -> None:
        self._keys = self._database.keys

    @property
    def epoch(self) -> int:
        """Rises with each new connection, after which Redis may have lost what was read before."""
        return self._database.epoch

    async def append(self, commit: Commit, idempotency: IdempotencyKey) -> str | None:
        """Stores a commit's events, its feed entry and the game's due time, in one step.

        Returns its freshness token; or None, with nothing stored, if the game has moved on.
        """
        before, keys = commit.before, self._keys
        partition = keys.partition_of(before.id)
        pointer = pointer_to(commit).SerializeToString()
        arguments: list[Argument] = [
            before.version,
            before.head_hash,
            before.id,
            pointer,
            self._due_time(commit.after) or "",
            self._hints.hint(commit.after.version),
            int(before.id in self._hints.subscribed),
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
        position: int = await self._database.run(APPEND, names, arguments)
        return freshness_token(partition, position) if position else None

    async def wait_for_replicas(self, game_id: str, read_at: float) -> None:
        """Waits until Redis's replicas have all that has been read of the game."""
        await self._database.confirm(self._keys.game(game_id), read_at)

    async def exists(self, game_id: str) -> bool:
        """Whether there is such a game, in Redis or archived."""
        return bool(await self._database.call("EXISTS", self._keys.game(game_id)))

    async def read(self, game_id: str, first: int, count: int) -> list[StoredRecord]:
        """Up to `count` events, from version `first` on, as they are stored: unchecked."""
        key = self._keys.game(game_id)
        try:
            entries = await self._database.call("XRANGE", key, first, "+", "COUNT", count)
        except KeyDamaged:  # the key is no stream, as when the game is archived
            events, records, _ = await self.archived.read(game_id)
            wanted = slice(first - 1, first - 1 + count)
            return list(map(StoredRecord.of, records[wanted], events[wanted]))
        if entries and entries[-1][0] != b"%d-0" % (first + len(entries) - 1):
            raise Unreadable("a log from which events have been deleted")
        found = []
        try:
            for _, (_, _, _, stored_hash, _, data) in entries:
                event = StoredEvent.FromString(data)
                record = _new(Record, (event.public_bytes, event.hidden_parts or (), stored_hash))
                found.append(StoredRecord(record, event.command_key, data))
        except (DecodeError, ValueError):
            raise Unreadable("a log entry of an unknown form") from None
        return found

    async def time_of(self, game_id: str, version: int) -> int:
        """When an event was stored, in Unix milliseconds. 0 if it is missing or damaged."""
        with suppress(Unreadable, DecodeError):
            for stored in await self.read(game_id, version, 1):
                return Envelope.FromString(stored.record.public).unix_millis
        return 0

    def pages(
        self,
        game_id: str,
        first: int = 1,
        last: int | None = None,
        previous: bytes | None = None,
        meter: Meter = unmetered,
    ) -> AsyncIterator[Sequence[StoredRecord]]:
        """The events from version `first` to `last`, or to the head, with their hashes checked.

        They come in short pages that give way to other work. The `meter` is charged for them, at
        once if `last` is given. Raises `HistoryDiverged` if `previous` is given and is not the
        hash before `first`.
        """
        if last is not None and last >= first:
            meter(last - first + 1)
        return self._pages(game_id, first, last, previous, meter)

    async def _pages(
        self, game_id: str, first: int, last: int | None, previous: bytes | None, meter: Meter
    ) -> AsyncIterator[Sequence[StoredRecord]]:
        start = max(1, first - 1)  # the event before `first` holds the hash to begin from
        chained = NO_HASH
        while (count := PAGE if last is None else min(PAGE, last - start + 1)) > 0:
            found = await self.read(game_id, start, count)
            more = len(found) == count
            if start < first:
                chained = found.pop(0).record.hash if found else NO_HASH
                if previous is not None and previous != chained:
                    raise HistoryDiverged(start)
            if found and last is None:
                meter(len(found))
            async for page in self._slicer.slices(found):
                chained = _check_hashes(game_id, chained, page)
                yield page
            if not more:
                return
            start += count

    async def records(
        self, game_id: str, first: int, last: int, meter: Meter = unmetered
    ) -> list[Record]:
        """Exactly the events from version `first` to `last`, which a feed entry has pointed to."""
        # Read one more: only the next event's hash shows that the last one was not replaced.
        pages = self.pages(game_id, first, last + 1, meter=meter)
        records = [each.record async for page in pages for each in page][: last - first + 1]
        if len(records) != last - first + 1:
            raise Unreadable("a log that lacks events to which the feed points")
        return records

    async def check_chain(self, game_id: str, meter: Meter = unmetered) -> None:
        """Raises `Unreadable` unless the hashes of the whole log chain."""
        async for _ in self.pages(game_id, meter=meter):
            pass

    async def game_ids(self, partition: int, archived: bool = True) -> AsyncIterator[str]:
        """Every game's id, perhaps more than once. It scans all keys, so it is slow."""
        key_type = "" if archived else "stream"
        async for ids in self._database.scan_ids(partition, "game", key_type):
            for game_id in ids:
                yield game_id


def _check_hashes(game_id: str, previous: bytes, page: Sequence[StoredRecord]) -> bytes:
    """Returns the last event's hash."""
    for stored in page:
        public, hidden, stored_hash = stored.record
        digests = [hidden_digest(part.data) for part in hidden] if hidden else ()
        previous = event_hash(game_id, previous, public, digests)
        if previous != stored_hash or (hidden and digests != [part.digest for part in hidden]):
            raise Unreadable("a log whose hashes do not chain")
    return previous
