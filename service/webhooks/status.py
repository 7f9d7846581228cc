"""How far behind the webhooks are, for `rapsheet webhooks status` and the metrics."""

import asyncio
from typing import NamedTuple

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.log.stored_events import stored_events
from rapsheet.service.store import Store
from rapsheet.service.webhooks.collector import read_on
from rapsheet.service.webhooks.queue import WebhookQueue
from rapsheet.storage.v1.storage_pb2 import StoredWebhook


class WebhookStatus(NamedTuple):
    enabled: bool  # whether a server with a webhook URL has ever run on this store
    lag_seconds: float  # the age of the oldest commit that is unread, or whose webhook is queued
    lag_commits: int  # commits that have yet to be read from the feeds
    queued: int
    failed: int
    dropped: int
    last_failure: StoredWebhook | None


class UnreadCommits(NamedTuple):
    commits: int = 0
    oldest: int | None = None  # in Unix milliseconds


async def read_webhook_status(store: Store) -> WebhookStatus:
    found = await asyncio.gather(*[_unread(store, queue) for queue in store.webhooks])
    unread = [each for each in found if each is not None]
    queues = await asyncio.gather(*[queue.figures() for queue in store.webhooks])
    now = store.clock.now()
    times = [each.oldest for each in unread] + [each.oldest for each in queues]
    failures = [each.last_failure for each in queues if each.last_failure is not None]
    return WebhookStatus(
        enabled=bool(unread),
        lag_seconds=(now - min([now, *filter(None, times)])) / 1000,
        lag_commits=sum(each.commits for each in unread),
        queued=sum(each.queued for each in queues),
        failed=sum(each.failed for each in queues),
        dropped=sum(each.dropped for each in queues),
        last_failure=max(failures, key=lambda each: each.failed_at, default=None),
    )


async def _unread(store: Store, queue: WebhookQueue) -> UnreadCommits | None:
    if (position := await queue.position()) is None:
        return None
    oldest = position.caught_up_at  # stands in where the next commit's time does not tell
    try:
        position, entries = await read_on(store, queue.partition, position, 1)
        if not entries:
            return UnreadCommits()
        game_id, version = entries[0].pointer.game_id, entries[0].pointer.last_version
        for event in await stored_events(store.events, game_id, version, version):
            oldest = max(oldest, event.time.ToMilliseconds())
    except Unreadable:
        pass  # the feed is damaged, and the lag grows until a reindex
    head = await store.feeds.head(queue.partition)
    return UnreadCommits(max(head.position - position.cursor.position, 0), oldest)
