"""Sends the queued webhooks: each game's one at a time, and many games' at once."""

import asyncio
import time
from contextlib import suppress

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core import metrics
from rapsheet.service.core.clock import millis
from rapsheet.service.core.logging import log
from rapsheet.service.store import Store
from rapsheet.service.webhooks.client import DeliveryFailure, WebhookReceiver
from rapsheet.service.webhooks.messages import render_body
from rapsheet.service.webhooks.queue import Claim, QueuedWebhook, WebhookQueue
from rapsheet.service.webhooks.retries import LONGEST_DELAY_SECONDS, after_failure, next_attempt

# Requests at once from one process. The partitions share them equally, but each gets a few.
MAX_REQUESTS, MIN_PARTITION_REQUESTS = 64, 4
POLL_SECONDS = 0.5
CLAIM_MARGIN_SECONDS = 5  # a claim outlasts its request, so that no two replicas send at once
WARNING_SECONDS = 60


class WebhookSender:
    """Every replica sends. A game whose sender has died is taken over when the claim lapses."""

    def __init__(self, store: Store, receiver: WebhookReceiver, retry_for: float) -> None:
        self._store = store
        self._receiver = receiver
        self._retry_for = retry_for
        self._max_requests = max(MAX_REQUESTS // len(store.webhooks), MIN_PARTITION_REQUESTS)
        self._last_accepted_at = 0
        self._warn_at = 0.0

    async def run(self, queue: WebhookQueue, wake: asyncio.Event) -> None:
        """Sends one partition's webhooks. Set `wake` when there may be new ones."""
        sending: set[asyncio.Task[None]] = set()
        async with asyncio.TaskGroup() as group:
            while True:
                wake.clear()
                sending = {task for task in sending if not task.done()}
                for claim in await self._claim(queue, self._max_requests - len(sending)):
                    task = group.create_task(self._send_first(queue, claim))
                    task.add_done_callback(lambda _: wake.set())
                    sending.add(task)
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await wake.wait()

    async def _claim(self, queue: WebhookQueue, count: int) -> list[Claim]:
        now, length = self._store.clock.now(), millis(self._receiver.timeout + CLAIM_MARGIN_SECONDS)
        try:
            return await queue.claim(now, now + length, count) if count else []
        except Refusal:  # the monitor reports an outage
            return []

    async def _send_first(self, queue: WebhookQueue, claim: Claim) -> None:
        """After any error the claim lapses, and the webhook is sent again."""
        try:
            if first := await queue.first(claim):
                await self._send(queue, claim, first)
        except Refusal:
            pass
        except Exception:
            log.exception("A webhook could not be made.", game_id=claim.game_id)

    async def _send(self, queue: WebhookQueue, claim: Claim, first: QueuedWebhook) -> None:
        try:
            body = await render_body(self._store.profiles, first.webhook)
            failure = await self._receiver.post(first.webhook.id, body)
        except asyncio.CancelledError:
            # The server is stopping: let another take over now.
            with suppress(Refusal):
                await queue.retry(claim, first, first.webhook, self._store.clock.now())
            raise
        metrics.WEBHOOK_ATTEMPTS.labels("failed" if failure else "delivered").inc()
        if failure:
            await self._handle_failure(queue, claim, first, failure)
        else:
            self._last_accepted_at = self._store.clock.now()
            await queue.delivered(claim, first, self._last_accepted_at)

    async def _handle_failure(
        self, queue: WebhookQueue, claim: Claim, first: QueuedWebhook, failure: DeliveryFailure
    ) -> None:
        webhook = after_failure(
            first.webhook, failure, self._store.clock.now(), self._last_accepted_at
        )
        facts = {"webhook_id": webhook.id, "attempts": webhook.attempts, "cause": failure.error}
        due = next_attempt(webhook, failure, self._retry_for)
        if due is None and await queue.give_up(claim, first, webhook, webhook.failed_at):
            metrics.WEBHOOKS_GIVEN_UP.inc()
            log.error("A webhook was given up on; see `rapsheet webhooks failed`.", **facts)
            return
        # One that the failed ones have no room for stays in the queue, so that none is lost.
        await queue.retry(
            claim, first, webhook, due or self._store.clock.now() + millis(LONGEST_DELAY_SECONDS)
        )
        if time.monotonic() >= self._warn_at:
            self._warn_at = time.monotonic() + WARNING_SECONDS
            log.warning("A webhook failed, and will be tried again.", **facts)
