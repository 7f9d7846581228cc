"""Sends the queued webhooks: each game's one at a time, and many games' at once."""

import asyncio
import json
import random
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial

from google.protobuf.json_format import MessageToDict
from google.protobuf.timestamp_pb2 import Timestamp
from prometheus_client import Counter

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.clock import Clock, millis
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.sharing import TokenBuckets
from rapsheet.service.core.telemetry import log
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.webhooks.client import DeliveryFailure, WebhookClient
from rapsheet.service.webhooks.queue import Claim, QueuedWebhook, WebhookQueue
from rapsheet.storage.v1.storage_pb2 import StoredWebhook
from rapsheet.v1.game_pb2 import GameSummary

# Requests at once from one process. The partitions share them equally, but each gets a few.
MAX_REQUESTS, MIN_PARTITION_REQUESTS = 64, 4
POLL_SECONDS = 0.5
CLAIM_MARGIN_SECONDS = 5  # a claim outlasts its request, so that no two replicas send at once
WARNING_SECONDS = 60
FIRST_DELAY_SECONDS = 1
LONGEST_DELAY_SECONDS = 60
LONGEST_RETRY_AFTER_SECONDS = 3600
MAX_REJECTIONS = 10
OVERLOADED = 429, 502, 503, 504  # these say nothing about the body

WEBHOOK_ATTEMPTS = Counter(
    "rapsheet_webhook_attempts", "Webhook requests, delivered or failed.", ["outcome"]
)
WEBHOOKS_GIVEN_UP = Counter("rapsheet_webhooks_given_up", "Webhooks that were given up on.")


@dataclass(eq=False)
class WebhookSender:
    """Every replica sends. A game whose sender has died is taken over when the claim lapses."""

    _queues: Sequence[WebhookQueue]
    _client: WebhookClient
    _profiles: Profiles
    _clock: Clock
    _retry_for: float

    def __post_init__(self) -> None:
        self.jobs = [
            Job("webhook sender", partial(self._claim, q), POLL_SECONDS, q.partition)
            for q in self._queues
        ]
        share = max(MAX_REQUESTS // len(self._queues), MIN_PARTITION_REQUESTS)
        self._room = [share for _ in self._queues]  # for further requests
        self._last_accepted_at = 0
        self._warnings = TokenBuckets(rate=1 / WARNING_SECONDS, burst=1)

    def wake(self, partition: int) -> None:
        self.jobs[partition].wake()

    async def _claim(self, queue: WebhookQueue) -> None:
        now, length = self._clock.now(), millis(self._client.timeout + CLAIM_MARGIN_SECONDS)
        if room := self._room[queue.partition]:
            for claim in await queue.claim(now, now + length, room):
                self._room[queue.partition] -= 1
                self.jobs[queue.partition].spawn(self._send_first(queue, claim))

    async def _send_first(self, queue: WebhookQueue, claim: Claim) -> None:
        """After any error the claim lapses, and the webhook is sent again."""
        with self.jobs[queue.partition].containing(None):
            if first := await queue.first(claim):
                await self._send(queue, claim, first)
        self._room[queue.partition] += 1
        self.wake(queue.partition)

    async def _send(self, queue: WebhookQueue, claim: Claim, first: QueuedWebhook) -> None:
        try:
            body = await render_body(self._profiles, first.webhook)
            failure = await self._client.post(first.webhook.id, body)
        except asyncio.CancelledError:
            # The server is stopping: let another take over now.
            with suppress(Refusal):
                await queue.retry(claim, first, first.webhook, self._clock.now())
            raise
        WEBHOOK_ATTEMPTS.labels("failed" if failure else "delivered").inc()
        if failure:
            await self._handle_failure(queue, claim, first, failure)
        else:
            self._last_accepted_at = self._clock.now()
            await queue.delivered(claim, first, self._last_accepted_at)

    async def _handle_failure(
        self, queue: WebhookQueue, claim: Claim, first: QueuedWebhook, failure: DeliveryFailure
    ) -> None:
        webhook = after_failure(first.webhook, failure, self._clock.now(), self._last_accepted_at)
        facts = {"webhook_id": webhook.id, "attempts": webhook.attempts, "cause": failure.error}
        due = next_attempt(webhook, failure, self._retry_for)
        if due is None and await queue.give_up(claim, first, webhook, webhook.failed_at):
            WEBHOOKS_GIVEN_UP.inc()
            log.error("A webhook was given up on; see `rapsheet webhooks failed`.", **facts)
            return
        # If the list of failed webhooks is full, this one stays queued, so that it is not lost.
        due = due or self._clock.now() + millis(LONGEST_DELAY_SECONDS)
        await queue.retry(claim, first, webhook, due)
        if not self._warnings.try_take(""):
            log.warning("A webhook failed, and will be tried again.", **facts)


def after_failure(
    webhook: StoredWebhook, failure: DeliveryFailure, now: int, last_accepted_at: int
) -> StoredWebhook:
    """A copy that counts the failure.

    It is also a rejection if the receiver has accepted another webhook since this one's last
    attempt: then the fault is likely with this body, and waiting will not mend it.
    """
    others_pass = webhook.attempts > 0 and last_accepted_at > webhook.failed_at
    failed = deepcopy(webhook)
    failed.attempts += 1
    failed.rejections += others_pass and failure.status not in OVERLOADED
    failed.failed_at, failed.error = now, failure.error
    return failed


def next_attempt(webhook: StoredWebhook, failure: DeliveryFailure, retry_for: float) -> int | None:
    """When to try a webhook that has just failed, in Unix milliseconds. None to give it up."""
    give_up_at = webhook.queued_at + millis(retry_for)
    if webhook.failed_at >= give_up_at or webhook.rejections >= MAX_REJECTIONS:
        return None
    backoff = min(FIRST_DELAY_SECONDS * 2 ** min(webhook.attempts - 1, 16), LONGEST_DELAY_SECONDS)
    asked = min(failure.retry_after, LONGEST_RETRY_AFTER_SECONDS)
    return webhook.failed_at + millis(max(backoff * random.uniform(0.75, 1), asked))


async def render_body(profiles: Profiles, webhook: StoredWebhook) -> bytes:
    """The JSON body, with the players' names and subjects as they are now."""
    game, time = GameSummary(), Timestamp()
    game.CopyFrom(webhook.game)
    await profiles.fill_for_admin(game.seats)
    time.FromMilliseconds(webhook.unix_millis)
    data = {"game": MessageToDict(game), "version": webhook.version}
    if webhook.player_id:
        data["playerId"] = webhook.player_id
    if webhook.HasField("seat"):
        data["seat"] = webhook.seat
    body = {"type": webhook.type, "timestamp": time.ToJsonString(), "data": data}
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()
