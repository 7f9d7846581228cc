"""Runs a server's webhooks: a collector and a sender for each partition, and their metrics."""

import asyncio
from contextlib import suppress

from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal
from rapsheet.service.core import metrics
from rapsheet.service.games.feed_summaries import FeedSummaries
from rapsheet.service.log.follower import FeedPoller
from rapsheet.service.store import Store
from rapsheet.service.webhooks.client import WebhookReceiver
from rapsheet.service.webhooks.collector import WebhookCollector
from rapsheet.service.webhooks.sender import WebhookSender
from rapsheet.service.webhooks.settings import WebhookSettings, parse_secrets
from rapsheet.service.webhooks.status import read_webhook_status

STATUS_SECONDS = 2


class WebhookDispatcher:
    """No move waits for it: it learns of commits from the feeds."""

    def __init__(
        self, settings: WebhookSettings, store: Store, catalog: Catalog, poller: FeedPoller
    ) -> None:
        assert settings.webhook_url and settings.webhook_secret
        receiver = WebhookReceiver(
            settings.webhook_url.get_secret_value(),
            parse_secrets(settings.webhook_secret.get_secret_value()),
            settings.webhook_timeout,
            store.clock,
        )
        self._store = store
        self._collector = WebhookCollector(store, FeedSummaries(store.events, catalog), poller)
        self._sender = WebhookSender(store, receiver, settings.webhook_retry_for)

    async def start(self) -> None:
        await self._collector.start()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for queue in self._store.webhooks:
                queued = asyncio.Event()
                group.create_task(self._collector.run(queue, queued))
                group.create_task(self._sender.run(queue, queued))
            group.create_task(self._report())

    async def _report(self) -> None:
        while True:
            with suppress(Refusal):
                status = await read_webhook_status(self._store)
                metrics.WEBHOOK_LAG_SECONDS.set(status.lag_seconds)
                metrics.WEBHOOKS_FAILED.set(status.failed)
            await asyncio.sleep(STATUS_SECONDS)
