"""All that the rest of the server knows of webhooks: their jobs, their keys and their status."""

import asyncio
from typing import NamedTuple

from rapsheet.domain.catalog import Catalog
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import gauge
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.log.follower import Follower, Lag
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.redis.database import Database
from rapsheet.service.webhooks.client import WebhookClient
from rapsheet.service.webhooks.collector import WebhookCollector
from rapsheet.service.webhooks.queue import WebhookQueue
from rapsheet.service.webhooks.sender import WebhookSender
from rapsheet.service.webhooks.settings import WebhookSettings, parse_secrets
from rapsheet.storage.v1.storage_pb2 import StoredWebhook

STATUS_SECONDS = 2

WEBHOOKS_FAILED = gauge(
    "rapsheet_webhooks_failed", "Webhooks that were given up on, and are kept to be resent."
)
WEBHOOK_LAG_SECONDS = gauge(
    "rapsheet_webhook_lag_seconds", "The age of the oldest commit whose webhooks are unsent."
)


class WebhookStatus(NamedTuple):
    enabled: bool  # whether a server with a webhook URL has ever run on this store
    lag_seconds: float  # the age of the oldest commit that is unread, or whose webhook is queued
    lag_commits: int  # commits that have yet to be read from the feeds
    queued: int
    failed: int
    dropped: int
    last_failure: StoredWebhook | None


class Webhooks:
    """No move waits for them: they learn of commits from the feeds."""

    def __init__(self, database: Database, follower: Follower, clock: Clock) -> None:
        self.queues = [WebhookQueue(database, clock, each) for each in database.keys.partitions]
        self._follower = follower
        self._clock = clock

    async def start(
        self, settings: WebhookSettings, events: EventStore, profiles: Profiles, catalog: Catalog
    ) -> list[Job]:
        """The jobs that a server must run: none unless it has a webhook URL."""
        if not (settings.webhook_url and settings.webhook_secret):
            return []
        queues, follower, clock = self.queues, self._follower, self._clock
        url = settings.webhook_url.get_secret_value()
        secrets = parse_secrets(settings.webhook_secret.get_secret_value())
        client = WebhookClient(url, secrets, settings.webhook_timeout, clock)
        sender = WebhookSender(queues, client, profiles, clock, settings.webhook_retry_for)
        collector = WebhookCollector(queues, follower, events, catalog, clock, sender.wake)
        # If this fails, the collector later scans the feed, and skips commits from before now.
        await asyncio.gather(*map(collector.begin, range(len(queues))), return_exceptions=True)
        status = Job("webhook status", self._publish_status, STATUS_SECONDS)
        return [*follower.jobs("webhook collector", collector.collect), *sender.jobs, status]

    async def cursors(self, partition: int) -> list[Cursor]:
        """How far this feed has been collected. Empty if webhooks have never been on."""
        position = await self.queues[partition].position()
        return [position.cursor] if position else []

    async def keys(self, partition: int) -> list[str]:
        return await self.queues[partition].keys()

    async def status(self) -> WebhookStatus:
        unread = [lag for lag in await asyncio.gather(*map(self._lag, self.queues)) if lag]
        queues = await asyncio.gather(*[queue.figures() for queue in self.queues])
        lags = [*unread, *[Lag(since=each.oldest or 0) for each in queues]]
        failures = [each.last_failure for each in queues if each.last_failure is not None]
        return WebhookStatus(
            enabled=bool(unread),
            lag_seconds=max(lag.seconds(self._clock.now()) for lag in lags),
            lag_commits=sum(each.commits for each in unread),
            queued=sum(each.queued for each in queues),
            failed=sum(each.failed for each in queues),
            dropped=sum(each.dropped for each in queues),
            last_failure=max(failures, key=lambda each: each.failed_at, default=None),
        )

    async def _lag(self, queue: WebhookQueue) -> Lag | None:
        """None if webhooks were never on. A rescan's lag counts from when it was last caught up."""
        if (position := await queue.position()) is None:
            return None
        lag = await self._follower.lag(queue.partition, position.cursor)
        return lag._replace(since=max(lag.since, position.caught_up_at)) if lag.commits else lag

    async def _publish_status(self) -> None:
        status = await self.status()
        WEBHOOK_LAG_SECONDS.set(status.lag_seconds)
        WEBHOOKS_FAILED.set(status.failed)
