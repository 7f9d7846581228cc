"""When a webhook that has failed is tried again, and when it is given up on."""

import random
from copy import deepcopy

from rapsheet.service.core.clock import millis
from rapsheet.service.webhooks.client import DeliveryFailure
from rapsheet.storage.v1.storage_pb2 import StoredWebhook

FIRST_DELAY_SECONDS = 1
LONGEST_DELAY_SECONDS = 60
LONGEST_RETRY_AFTER_SECONDS = 3600
MAX_REJECTIONS = 10
OVERLOADED = 429, 502, 503, 504  # these say nothing about the body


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
