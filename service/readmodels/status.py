"""How far behind each read model is: for `rapsheet projections status`, and for `/metrics`."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from google.protobuf.message import DecodeError
from prometheus_client import Gauge

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.clock import now_millis
from rapsheet.service.readmodels.checkpoint import Checkpoint
from rapsheet.service.readmodels.runner import Runner, checkpoints
from rapsheet.service.store.feed import Cursor, FeedDiverged
from rapsheet.service.store.opening import Store
from rapsheet.v1.envelope_pb2 import Envelope


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(
        f"rapsheet_projection_{name}", meaning, ["projection"], multiprocess_mode="livemax"
    )


LAG_COMMITS = _gauge("lag_commits", "Commits that a read model has yet to apply.")
LAG_SECONDS = _gauge("lag_seconds", "The age of the oldest of them.")
HALTED = _gauge("halted", "1 while a read model, or its rebuild, is stopped at a commit.")


class Progress(NamedTuple):
    """Of one generation. The fields are those of `status --json`."""

    generation: str
    version: int
    applied_commits: int
    lag_commits: int
    lag_seconds: float
    halts: list[str]


class Status(NamedTuple):
    name: str
    live: Progress | None  # None until the first build has ended
    next: Progress | None  # None unless a build is under way

    @property
    def halts(self) -> list[str]:
        stages = filter(None, (self.live, self.next))
        return list(dict.fromkeys(why for progress in stages for why in progress.halts))


async def feed_heads(store: Store) -> list[Cursor]:
    return await asyncio.gather(*map(store.feeds.head, store.keys.partitions))


async def survey(store: Store, runner: Runner) -> list[Status]:
    serving, building = await asyncio.gather(checkpoints(runner.live), checkpoints(runner.next))
    heads = await feed_heads(store)
    behind = {
        (partition, cursor)
        for checkpoint in (*serving.values(), *building.values())
        for partition, cursor in enumerate(checkpoint.cursors)
        if cursor.position < heads[partition].position
    }
    found = await asyncio.gather(*[_age_of_next(store, *place) for place in behind])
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
            lag_seconds=max(ages.get(place, 0.0) for place in enumerate(checkpoint.cursors)),
            halts=[f"Partition {p}: {why}" for p, why in sorted(checkpoint.halts.items())],
        )

    return [Status(n, progress(serving.get(n)), progress(building.get(n))) for n in runner.live]


def publish(statuses: Sequence[Status]) -> None:
    for status in statuses:
        HALTED.labels(status.name).set(bool(status.halts))
        progress = status.live or status.next
        LAG_COMMITS.labels(status.name).set(progress.lag_commits if progress else float("inf"))
        LAG_SECONDS.labels(status.name).set(progress.lag_seconds if progress else float("inf"))


async def _age_of_next(store: Store, partition: int, after: Cursor) -> float:
    with suppress(FeedDiverged, Unreadable, DecodeError):  # each of which shows as a halt
        for _, pointer in await store.feeds.read(partition, after, 1):
            for stored in await store.logs.read(pointer.game_id, pointer.first_version, 1):
                accepted = Envelope.FromString(stored.record.public).unix_millis
                return max(0, now_millis() - accepted) / 1000
    return 0.0
