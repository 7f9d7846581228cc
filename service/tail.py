"""Follows the feeds, so that this process hears of what any replica has stored."""

import asyncio
from collections.abc import Callable

from rapsheet.domain.refusal import Refusal
from rapsheet.service import metrics
from rapsheet.service.logs import log
from rapsheet.service.store.feed import Cursor, FeedDiverged
from rapsheet.service.store.opening import Store
from rapsheet.storage.v1.storage_pb2 import FeedPointer

BATCH = 1000
SHORTEST_PAUSE = 0.002
LONGEST_PAUSE = 0.1


class Tail:
    """Polls, since one blocking read cannot span a Cluster's slots, and since a poll finds many
    commits for the price of one. It speeds up while somebody here is waiting for what it finds.
    """

    def __init__(self, store: Store) -> None:
        self.cursors = [Cursor() for _ in store.keys.partitions]
        # Each is told of every commit, and returns whether that was news that somebody waited for.
        self.on_commit: set[Callable[[FeedPointer], bool]] = set()
        # Each is told of a partition that may have lost commits.
        self.on_doubt: set[Callable[[int], None]] = set()
        self._store = store
        self._epochs = [0 for _ in store.keys.partitions]

    async def start(self) -> None:
        for partition in self._store.keys.partitions:
            self.cursors[partition] = await self._store.feeds.head(partition)
            self._epochs[partition] = self._store.database.epoch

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
                entries = await feeds.read(partition, self.cursors[partition], BATCH)
            except FeedDiverged:
                self.cursors[partition], entries = await feeds.head(partition), []
                self._epochs[partition] = -1
                metrics.LOST_HISTORY.inc()
                log.error("Redis has lost commits that it once held.", partition=partition)
        except Refusal:
            return False
        if self._epochs[partition] != self._store.database.epoch:
            self._epochs[partition] = self._store.database.epoch
            for doubt in list(self.on_doubt):
                doubt(partition)
        if entries:
            self.cursors[partition] = entries[-1].cursor
        told = [hear(entry.pointer) for entry in entries for hear in self.on_commit]
        return any(told) or len(entries) == BATCH
