"""Reads the feeds, and queues the webhooks that their commits cause."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rapsheet.domain.catalog import Catalog
from rapsheet.service.core.clock import Clock
from rapsheet.service.games.feed_summaries import FeedSummaries, stored_events
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.log.follower import Follower
from rapsheet.service.log.pointers import new_turns, newly_asked
from rapsheet.service.webhooks.queue import FeedPosition, WebhookQueue
from rapsheet.storage.v1.storage_pb2 import FeedPointer, StoredWebhook
from rapsheet.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING

BATCH = 50
MAX_QUEUED = 5000  # in each partition; further commits wait in the feed, at no cost
# A commit is stored a little after its events' time, so a rescan reaches back this much further.
RESCAN_MARGIN_MILLIS = 60_000
KICKED, FORFEITED = "game.player_kicked", "game.seat_forfeited"


@dataclass(eq=False)
class WebhookCollector:
    """Every replica collects. Of those that read the same batch, one gets to queue it."""

    _queues: Sequence[WebhookQueue]
    _follower: Follower
    _events: EventStore
    _catalog: Catalog
    _clock: Clock
    _on_queued: Callable[[int], None]

    def __post_init__(self) -> None:
        self._summaries = FeedSummaries(self._events, self._catalog)
        self._started_at = self._clock.now()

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
        making = [self._webhooks_of(pointer, now) for _, pointer in batch.entries]
        found = await asyncio.gather(*making)
        since = position.caught_up_at - RESCAN_MARGIN_MILLIS if position.rescanning else 0
        webhooks = [each for some in found for each in some if each.unix_millis >= since]
        caught_up = FeedPosition(batch.cursor, now)
        after = position._replace(cursor=batch.cursor) if batch.more else caught_up
        if not await queue.advance(stored, after, webhooks):
            return True
        if webhooks:
            self._on_queued(partition)
        return batch.more

    async def _webhooks_of(self, pointer: FeedPointer, now: int) -> list[StoredWebhook]:
        """A commit's webhooks. It needs no rules, so an unreadable game has them too."""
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
                player_id=pointer.kicked if each == KICKED else "",
                seat=pointer.forfeited_seat if each == FORFEITED else None,
            )
            for each in types
        ]


def webhook_types(pointer: FeedPointer) -> list[str]:
    """The webhooks that a commit causes, in the order of sending. A bot's turn causes none."""
    game = pointer.summary
    types = [KICKED] * bool(pointer.kicked) + [FORFEITED] * pointer.HasField("forfeited_seat")
    if game.status == GAME_STATUS_RUNNING:
        if pointer.previous_status != GAME_STATUS_RUNNING:
            types.append("game.started")
        if newly_asked(pointer):
            types.append("game.proposed")
        if game.HasField("pause") != pointer.was_paused:
            types.append("game.resumed" if pointer.was_paused else "game.paused")
        if new_turns(pointer):
            types.append("game.turn")
    elif game.status == GAME_STATUS_FINISHED != pointer.previous_status:
        types.append("game.finished")
    return types


def webhook_id(game_id: str, event_hash: bytes, webhook_type: str) -> str:
    """Made of the event's hash: positions and versions recur after a reindex or a rollback."""
    return f"{game_id}_{event_hash.hex()}_{webhook_type.replace('.', '_')}"
