"""Reads the feeds, and queues the webhooks that their commits cause."""

import asyncio
from collections.abc import Callable, Sequence

from rapsheet.domain.catalog import Catalog
from rapsheet.service.core.clock import Clock
from rapsheet.service.games.feed_summaries import FeedSummaries, stored_events
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.log.follower import Follower
from rapsheet.service.log.pointers import new_turns
from rapsheet.service.webhooks.queue import FeedPosition, WebhookQueue
from rapsheet.storage.v1.storage_pb2 import FeedPointer, StoredWebhook
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING

BATCH = 50
MAX_QUEUED = 5000  # in each partition; further commits wait in the feed, at no cost
# A commit is stored a little after its events' time, so a rescan reaches back this much further.
RESCAN_MARGIN_MILLIS = 60_000


class WebhookCollector:
    """Every replica collects. Of those that read the same batch, one gets to queue it."""

    def __init__(
        self,
        queues: Sequence[WebhookQueue],
        follower: Follower,
        events: EventStore,
        catalog: Catalog,
        clock: Clock,
        on_queued: Callable[[int], None],
    ) -> None:
        self._queues = queues
        self._follower = follower
        self._events = events
        self._clock = clock
        self._on_queued = on_queued
        self._summaries = FeedSummaries(events, catalog)
        self._started_at = clock.now()

    async def begin(self, partition: int) -> None:
        """The first server with a webhook URL begins at the feed's head: history is not sent."""
        head = await self._follower.feeds.head(partition)
        await self._queues[partition].begin(FeedPosition(head, self._started_at))

    async def collect(self, partition: int) -> bool:
        """Collects one batch. Returns whether another may be ready."""
        queue, now = self._queues[partition], self._clock.now()
        stored, size = await asyncio.gather(queue.position(), queue.size())
        if size >= MAX_QUEUED:
            return False
        # With none stored, Redis has gone back to a time before webhooks were switched on.
        position = stored or FeedPosition(Cursor(), self._started_at, rescanning=True)
        if (batch := await self._follower.read(partition, position.cursor, BATCH)).rewound:
            position = FeedPosition(batch.cursor, position.caught_up_at, rescanning=True)
            batch = await self._follower.read(partition, position.cursor, BATCH)
        if not batch.entries:
            return False
        found = await asyncio.gather(
            *[self._webhooks_of(each.pointer, now) for each in batch.entries]
        )
        since = position.caught_up_at - RESCAN_MARGIN_MILLIS if position.rescanning else 0
        webhooks = [each for some in found for each in some if each.unix_millis >= since]
        after = (
            position._replace(cursor=batch.cursor)
            if batch.more
            else FeedPosition(batch.cursor, now)
        )
        if not await queue.advance(stored, after, webhooks):
            return True
        if webhooks:
            self._on_queued(partition)
        return batch.more

    async def _webhooks_of(self, pointer: FeedPointer, now: int) -> list[StoredWebhook]:
        """It needs no rules, so a game that this replica cannot read has its webhooks too."""
        if not (types := webhook_types(pointer)):
            return []
        game_id, version = pointer.game_id, pointer.last_version
        last = await stored_events(self._events, game_id, version, version)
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


def webhook_types(pointer: FeedPointer) -> list[str]:
    """In the order of sending. Several decisions in a row are one turn, and a bot's is none."""
    game, types = pointer.summary, []
    if game.status == GAME_STATUS_RUNNING:
        if pointer.previous_status != GAME_STATUS_RUNNING:
            types.append("game.started")
        if new_turns(pointer):
            types.append("game.turn")
    elif game.status == GAME_STATUS_FINISHED != pointer.previous_status:
        types.append("game.finished")
    return types


def webhook_id(game_id: str, event_hash: bytes, webhook_type: str) -> str:
    """It holds no feed position or version, since those recur after a reindex or a rollback."""
    return f"{game_id}_{event_hash.hex()}_{webhook_type.replace('.', '_')}"
