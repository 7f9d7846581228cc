"""Reads the feeds, and queues the webhooks that their commits cause."""

import asyncio
import time
from contextlib import suppress

from rapsheet.domain.refusal import Refusal
from rapsheet.service.games.feed_summaries import FeedSummaries
from rapsheet.service.log.feeds import Cursor, FeedDiverged, FeedEntry
from rapsheet.service.log.follower import FeedPoller
from rapsheet.service.log.stored_events import stored_events
from rapsheet.service.store import Store
from rapsheet.service.webhooks.messages import webhook_id, webhook_types
from rapsheet.service.webhooks.queue import FeedPosition, WebhookQueue
from rapsheet.storage.v1.storage_pb2 import FeedPointer, StoredWebhook

BATCH = 50
MAX_QUEUED = 5000  # in each partition; further commits wait in the feed, at no cost
PAUSE_SECONDS = 0.1
RECHECK_SECONDS = 2
# A commit is stored a little after its events' time, so a rescan reaches back this much further.
RESCAN_MARGIN_MILLIS = 60_000


async def read_on(
    store: Store, partition: int, position: FeedPosition, count: int
) -> tuple[FeedPosition, list[FeedEntry]]:
    """The next entries, and the position that they follow: the start, if the feed is a new one."""
    try:
        return position, await store.feeds.read(partition, position.cursor, count)
    except FeedDiverged:
        start = FeedPosition(Cursor(), position.caught_up_at, rescanning=True)
        return start, await store.feeds.read(partition, start.cursor, count)


class WebhookCollector:
    """Every replica collects. Of those that read the same batch, one gets to queue it."""

    def __init__(self, store: Store, summaries: FeedSummaries, poller: FeedPoller) -> None:
        self._store = store
        self._summaries = summaries
        self._poller = poller
        self._started_at = 0

    async def start(self) -> None:
        """The first server with a webhook URL begins at the feeds' heads: history is not sent."""
        self._started_at = self._store.clock.now()
        for queue, head in zip(self._store.webhooks, await self._store.feeds.heads(), strict=True):
            await queue.begin(FeedPosition(head, self._started_at))

    async def run(self, queue: WebhookQueue, queued: asyncio.Event) -> None:
        """Collects one partition, and sets `queued` after each batch that had webhooks."""
        seen, recheck_at = None, 0.0
        while True:
            head, began, more = self._poller.cursors[queue.partition], time.monotonic(), False
            if head != seen or began > recheck_at:
                with suppress(Refusal):  # the monitor and the poller report outages and damage
                    more = await self.collect(queue, queued)
                seen, recheck_at = None if more else head, began + RECHECK_SECONDS
            # In a backlog, pause for as long as the batch took, so that moves get their share.
            worked = time.monotonic() - began
            await asyncio.sleep(min(worked, PAUSE_SECONDS) if more else PAUSE_SECONDS)

    async def collect(self, queue: WebhookQueue, queued: asyncio.Event) -> bool:
        """Collects one batch. Returns whether another may be ready."""
        now = self._store.clock.now()
        stored, size = await asyncio.gather(queue.position(), queue.size())
        if size >= MAX_QUEUED:
            return False
        # With none stored, Redis has gone back to a time before webhooks were switched on.
        position = stored or FeedPosition(Cursor(), self._started_at, rescanning=True)
        position, entries = await read_on(self._store, queue.partition, position, BATCH)
        if not entries:
            return False
        found = await asyncio.gather(*[self._webhooks_of(pointer, now) for _, pointer in entries])
        since = position.caught_up_at - RESCAN_MARGIN_MILLIS if position.rescanning else 0
        webhooks = [each for some in found for each in some if each.unix_millis >= since]
        cursor, more = entries[-1].cursor, len(entries) == BATCH
        after = position._replace(cursor=cursor) if more else FeedPosition(cursor, now)
        if webhooks:  # a commit that a failover can still undo is not announced
            await self._store.events.wait_for_replicas(webhooks[0].game.id)
        if not await queue.advance(stored, after, webhooks):
            return True
        if webhooks:
            queued.set()
        return more

    async def _webhooks_of(self, pointer: FeedPointer, now: int) -> list[StoredWebhook]:
        """It needs no rules, so a game that this replica cannot read has its webhooks too."""
        if not (types := webhook_types(pointer)):
            return []
        game_id, version = pointer.game_id, pointer.last_version
        last = await stored_events(self._store.events, game_id, version, version)
        # If a damaged log has lost the event, its version stands in for its hash.
        event_hash = last[0].hash if last else version.to_bytes(4)
        made_at = last[0].time.ToMilliseconds() if last else 0
        game = (await self._summaries.follow({game_id}))[game_id]
        summary = await self._summaries.after(game, pointer, made_at)
        return [
            StoredWebhook(
                id=webhook_id(game_id, event_hash, each),
                type=each,
                version=version,
                unix_millis=made_at or now,
                game=summary,
                queued_at=now,
            )
            for each in types
        ]
