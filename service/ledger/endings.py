"""Finds the games that have ended, and makes their entries."""

from collections.abc import Sequence
from typing import NamedTuple

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import read_entry
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.store import Store
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED
from rapsheet.v1.table_pb2 import GameFinished

MAX_ENDINGS = 16  # of one partition, in one pass


class FeedStretch(NamedTuple):
    """The endings in one feed between two cursors."""

    after: Cursor
    endings: list[FeedPointer]
    until: Cursor


class PolledEndings:
    """Listens to the feed poller, which saves the sequencer from reading every commit again."""

    def __init__(self, store: Store) -> None:
        self._keys = store.keys
        self._after: dict[int, Cursor] = {}  # for each feed that was heard without a gap
        self._endings: dict[int, list[FeedPointer]] = {}

    def on_remote_commit(self, pointer: FeedPointer) -> bool:
        if pointer.summary.status == GAME_STATUS_FINISHED:
            partition = self._keys.partition_of(pointer.game_id)
            self._endings.setdefault(partition, []).append(pointer)
        return False

    def invalidate(self, partition: int) -> None:
        self._after.pop(partition, None)

    def take(self, cursors: Sequence[Cursor]) -> dict[int, FeedStretch]:
        """What each feed has had since the last call. `cursors` are the poller's."""
        found = {
            partition: FeedStretch(after, self._endings.get(partition, []), cursors[partition])
            for partition, after in self._after.items()
        }
        self._after, self._endings = dict(enumerate(cursors)), {}
        return found


async def read_stretch(store: Store, partition: int, after: Cursor, count: int) -> FeedStretch:
    """Reads up to `count` commits, and stops at `MAX_ENDINGS`."""
    endings, until = [], after
    for until, pointer in await store.feeds.read(partition, after, count):  # noqa: B007
        if pointer.summary.status == GAME_STATUS_FINISHED:
            endings.append(pointer)
            if len(endings) == MAX_ENDINGS:
                break
    return FeedStretch(after, endings, until)


async def entry_for(store: Store, ending: FeedPointer) -> tuple[int, StoredLedgerEntry]:
    """The time of an ending, and its entry. Only a rated game has its whole log read."""
    game_id, version, summary = ending.game_id, ending.last_version, ending.summary
    [last] = await store.events.records(game_id, version, version)
    _, envelope, payload = read_entry(last, TABLE_EVENTS)
    if not isinstance(payload, GameFinished):
        raise Unreadable("a log that does not end where its feed says")
    reader = ResultReader()
    if summary.rated:
        async for page in store.events.pages(game_id, 1, version):
            for stored in page:
                reader.see(stored.record)
    entry = StoredLedgerEntry(
        game_id=game_id,
        version=version,
        head_hash=last.hash,
        private=summary.private,
        rated_result=reader.result(),
    )
    return envelope.unix_millis, entry
