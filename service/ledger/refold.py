"""Computes the ratings again when they were written by a release with another fold."""

import asyncio
from contextlib import suppress

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.ledger.rewrite import rebuild_ratings
from rapsheet.service.store import Store

LEASE, LEASE_MILLIS = "ratings.lease", 5000
START_SECONDS = 10  # for which a start waits; a larger ledger is done while the server serves
WAIT_SECONDS = 0.2  # between two looks at another replica's work
CHECK_SECONDS = 30  # an older replica may enter games until the end of a rolling upgrade


async def refold_at_start(store: Store) -> None:
    with suppress(TimeoutError, Refusal):  # `keep_refolding` tries again, and reports a failure
        await asyncio.wait_for(refold(store), START_SECONDS)


async def keep_refolding(store: Store) -> None:
    while True:
        try:
            await refold(store)
        except Exception as error:  # play must go on, whatever happens here
            if not isinstance(error, StoreUnavailable):  # which the monitor of Redis reports
                log.error("The ratings could not be brought up to date.", cause=str(error))
        await asyncio.sleep(CHECK_SECONDS)


async def refold(store: Store) -> None:
    """Returns once the ratings are this release's. One replica does the work, by a lease."""
    while (head := await store.ledger.head()).has_outdated_ratings:
        if not await store.leases.take_or_renew(LEASE, LEASE_MILLIS):
            await asyncio.sleep(WAIT_SECONDS)
            continue
        log.info("Computing the ratings again, since their fold has changed.", entries=head.size)
        renewing = asyncio.create_task(_keep_lease(store))
        try:
            await rebuild_ratings(store, lambda done, size: None)
        finally:
            renewing.cancel()


async def _keep_lease(store: Store) -> None:
    while True:
        await asyncio.sleep(LEASE_MILLIS / 1000 / 5)
        with suppress(Refusal):
            await store.leases.take_or_renew(LEASE, LEASE_MILLIS)
