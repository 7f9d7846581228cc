"""Polls the feeds, so that this process learns of the commits of every replica."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from rapsheet.domain.refusal import Refusal, Unreadable
from rapsheet.service.core import metrics
from rapsheet.service.core.logging import log
from rapsheet.service.log.feeds import Cursor, FeedArchived, FeedDiverged
from rapsheet.service.store import Store
from rapsheet.storage.v1.storage_pb2 import FeedPointer

BATCH = 1000
SHORTEST_PAUSE = 0.002
LONGEST_PAUSE = 0.1


class FeedListener(Protocol):
    def on_remote_commit(self, pointer: FeedPointer) -> bool:
        """Called for every commit. Returns whether a caller was waiting for it."""

    def invalidate(self, partition: int) -> None:
        """Called when the partition may have lost commits."""


class FeedPoller:
    """Tells its listeners of each commit, and polls faster while a caller waits for them.

    It polls because one blocking read cannot span a Cluster's slots, and because one poll finds
    many commits.
    """

    def __init__(self, store: Store, listeners: Sequence[FeedListener] = ()) -> None:
        self.cursors = [Cursor() for _ in store.keys.partitions]
        self._store = store
        self._listeners = listeners
        self._epochs = [0 for _ in store.keys.partitions]

    async def start(self) -> None:
        for partition in self._store.keys.partitions:
            self.cursors[partition] = await self._store.feeds.head(partition)
            self._epochs[partition] = self._store.connection_epoch

    async def run(self) -> None:
        pause = LONGEST_PAUSE
        polls: dict[int, asyncio.Task[bool]] = {}
        try:
            while True:
                for partition in self._store.keys.partitions:
                    if partition not in polls:
                        polls[partition] = asyncio.create_task(self._poll(partition))
                # A node that hangs keeps its own polls waiting, and no others.
                done, _ = await asyncio.wait(polls.values(), timeout=LONGEST_PAUSE)
                polls = {partition: poll for partition, poll in polls.items() if poll not in done}
                awaited = True in [poll.result() for poll in done]
                pause = SHORTEST_PAUSE if awaited else min(pause * 1.5, LONGEST_PAUSE)
                await asyncio.sleep(pause)
        finally:
            for poll in polls.values():
                poll.cancel()

    async def _poll(self, partition: int) -> bool:
        feeds = self._store.feeds
        try:
            try:
                entries = await feeds.read_recent(partition, self.cursors[partition], BATCH)
            except (FeedArchived, FeedDiverged, Unreadable) as error:
                # Skip to the head. The invalidation below has watchers catch up from the logs.
                self.cursors[partition], entries = await feeds.head(partition), []
                self._epochs[partition] = -1
                _report(error, partition)
        except Refusal:
            return False
        if self._epochs[partition] != self._store.connection_epoch:
            self._epochs[partition] = self._store.connection_epoch
            for listener in self._listeners:
                listener.invalidate(partition)
        if entries:
            self.cursors[partition] = entries[-1].cursor
        awaited = [each.on_remote_commit(e.pointer) for e in entries for each in self._listeners]
        return any(awaited) or len(entries) == BATCH


def _report(error: Exception, partition: int) -> None:
    """`FeedArchived` is no fault: this process fell behind, and must not wait for the archive."""
    if isinstance(error, FeedDiverged):
        metrics.LOST_HISTORY.inc()
        log.error("Redis has lost commits that it once held.", partition=partition)
    elif isinstance(error, Unreadable):
        metrics.DAMAGED_FEEDS.inc()
        advice = "A feed is damaged; stop the servers and run `rapsheet reindex`."
        log.error(advice, partition=partition, cause=error.message)
