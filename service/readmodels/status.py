"""How far behind each read model is: for `rapsheet projections status`, and for `/metrics`."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from google.protobuf.message import DecodeError

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.core import metrics
from rapsheet.service.log.feeds import Cursor, FeedDiverged
from rapsheet.service.readmodels.checkpoint import Checkpoint
from rapsheet.service.readmodels.runner import Runner, checkpoints
from rapsheet.service.store import Store
from rapsheet.v1.envelope_pb2 import Envelope


class Progress(NamedTuple):
    """How far one generation has come. The fields are those of `status --json`."""

    generation: str
    version: int
    applied_commits: int
    lag_commits: int
    lag_seconds: float
    halts: list[str]


class ModelStatus(NamedTuple):
    name: str
    live: Progress | None  # None until the first build has ended
    next: Progress | None  # None unless a build is under way

    @property
    def halts(self) -> list[str]:
        stages = filter(None, (self.live, self.next))
        return list(dict.fromkeys(why for progress in stages for why in progress.halts))


async def read_statuses(store: Store, runner: Runner) -> list[ModelStatus]:
    serving, building = await asyncio.gather(checkpoints(runner.live), checkpoints(runner.next))
    heads = await store.feeds.heads()
    behind = {
        (partition, cursor)
        for checkpoint in (*serving.values(), *building.values())
        for partition, cursor in enumerate(checkpoint.cursors)
        if cursor.position < heads[partition].position
    }
    found = await asyncio.gather(*[_age_of_next(store, *at) for at in behind])
    ages = dict(zip(behind, found, strict=True))

    def progress(checkpoint: Checkpoint | None) -> Progress | None:
        if checkpoint is None:
            return None
        pairs = zip(heads, checkpoint.cursors, strict=True)
        return Progress(
            checkpoint.generation,
            checkpoint.version,
            applied_commits=sum(cursor.position for cursor in checkpoint.cursors),
            lag_commits=sum(max(0, head.position - own.position) for head, own in pairs),
            lag_seconds=max(ages.get(at, 0.0) for at in enumerate(checkpoint.cursors)),
            halts=[f"Partition {p}: {why}" for p, why in sorted(checkpoint.halts.items())],
        )

    return [
        ModelStatus(n, progress(serving.get(n)), progress(building.get(n))) for n in runner.live
    ]


def publish(statuses: Sequence[ModelStatus]) -> None:
    for status in statuses:
        metrics.PROJECTION_HALTED.labels(status.name).set(bool(status.halts))
        progress = status.live or status.next
        metrics.PROJECTION_LAG_COMMITS.labels(status.name).set(
            progress.lag_commits if progress else float("inf")
        )
        metrics.PROJECTION_LAG_SECONDS.labels(status.name).set(
            progress.lag_seconds if progress else float("inf")
        )


async def _age_of_next(store: Store, partition: int, after: Cursor) -> float:
    with suppress(FeedDiverged, Unreadable, DecodeError):  # each of which shows as a halt
        for _, pointer in await store.feeds.read(partition, after, 1):
            for stored in await store.events.read(pointer.game_id, pointer.first_version, 1):
                accepted = Envelope.FromString(stored.record.public).unix_millis
                return max(0, store.clock.now() - accepted) / 1000
    return 0.0
