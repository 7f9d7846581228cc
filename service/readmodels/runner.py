"""Applies the feeds to the read models, one pass at a time. Any number may run at once."""

import asyncio
import pkgutil
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from enum import Enum, auto
from importlib import import_module
from time import monotonic

from rapsheet import projections
from rapsheet.projections.model import Projection
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.jobs import Job
from rapsheet.service.core.telemetry import log
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.log.follower import Follower
from rapsheet.service.readmodels.folder import FeedFolder, FoldResult
from rapsheet.service.readmodels.generation import (
    DEFERRED,
    LIVE,
    NEXT,
    Checkpoint,
    Generation,
    checkpoints,
)
from rapsheet.service.readmodels.rows import COMMIT_WEIGHT, weight
from rapsheet.service.redis.database import Database
from rapsheet.service.redis.leases import Lease

BATCH_SECONDS = 0.2  # between two passes: often enough to keep up, and seldom enough to batch
BUILD_SECONDS = 2  # between two looks for a model that must be built
# How long a runner that dies in a pass keeps the others waiting.
LEASE_SECONDS = {LIVE: 0.75, NEXT: 2}


class PassResult(Enum):
    DONE = auto()  # as far as it can go
    MORE = auto()
    BLOCKED = auto()  # by another runner, or by Redis


def installed_projections() -> list[Projection]:
    names = [module.name for module in pkgutil.iter_modules(projections.__path__)]
    modules = [import_module(f"{projections.__name__}.{name}") for name in names]
    return [module.PROJECTION for module in modules if hasattr(module, "PROJECTION")]


class Runner:
    """A plug-in's runner has a `space` for its keys, and rests between two tries at a halt."""

    def __init__(
        self,
        database: Database,
        follower: Follower,
        folder: FeedFolder,
        chosen: Sequence[Projection],
        space: str = "",
        retry_seconds: float = 0,
    ) -> None:
        self.live = {each.name: Generation(database, each, LIVE, space) for each in chosen}
        self.next = {each.name: Generation(database, each, NEXT, space) for each in chosen}
        self._own = space and f":{space}{'+'.join(self.live)}"  # tells its jobs and leases apart
        self._follow_job = Job(f"projections{self._own}", self._follow_step, BATCH_SECONDS)
        self._build_job = Job(f"projection builds{self._own}", self._build_step, BUILD_SECONDS)
        self._retry_seconds = retry_seconds
        self._retry_at: dict[tuple[str, int], float] = {}  # by generation id and partition
        self.jobs = self._follow_job, self._build_job
        self._database = database
        self._follower = follower
        self._folder = folder
        self._settled: list[Cursor] | None = None  # the feeds' heads before the last whole pass

    def request_pass(self) -> None:
        """Has this process catch up now, even if its follower has seen no new commit."""
        self._settled = None
        self._follow_job.wake()

    def can_resume(self, deferred: Mapping[str, int]) -> bool:
        return bool(self._folder.resumable(deferred))

    async def cursors(self, partition: int) -> list[Cursor]:
        """How far each live model has read this feed."""
        return [each.cursors[partition] for each in (await checkpoints(self.live)).values()]

    async def follow(self) -> PassResult:
        """Applies one batch to the live generations, except those of a newer version."""
        async with self._lease(LIVE) as held:
            if not held:
                return PassResult.BLOCKED
            ours = {
                self.live[name]: checkpoint
                for name, checkpoint in (await checkpoints(self.live)).items()
                if checkpoint.version <= self.live[name].projection.version
            }
            return (await self._advance(ours))[0]

    async def build(self) -> PassResult:
        """Applies one batch to the generations being built, and swaps in those that are ready."""
        if not any(await self._building()):
            return PassResult.DONE
        async with self._lease(NEXT) as held:
            if not held:
                return PassResult.BLOCKED
            for needed in (await self._building())[1]:
                log.info("Building a read model.", projection=needed.projection.name)
                await needed.begin()
            outcome, ready = await self._advance((await self._building())[0])
            if not ready:
                return outcome
            await self._swap_in({each.projection.name: each for each in ready})
            return PassResult.MORE

    async def _follow_step(self) -> bool:
        if (heads := list(self._follower.heads)) == self._settled:
            return False
        self._settled, outcome = heads, None  # set first, so that a request meanwhile holds
        try:
            outcome = await self.follow()
        finally:
            if outcome is not PassResult.DONE:
                self._settled = None
        return outcome is PassResult.MORE

    async def _build_step(self) -> bool:
        outcome = await self.build()
        self._build_job.pause = BATCH_SECONDS if outcome is PassResult.BLOCKED else BUILD_SECONDS
        return outcome is PassResult.MORE

    async def _building(self) -> tuple[dict[Generation, Checkpoint], list[Generation]]:
        """The builds that this runner can continue, and those that it must begin."""
        serving, begun = await asyncio.gather(checkpoints(self.live), checkpoints(self.next))
        going, needed = {}, []
        for name, generation in self.next.items():
            version, latest = generation.projection.version, begun.get(name) or serving.get(name)
            if latest and latest.version > version:
                continue
            if latest is None or latest.version < version or latest.diverged:
                needed.append(generation)
            elif name in begun:
                going[generation] = latest
        return going, needed

    async def _swap_in(self, rebuilt: Mapping[str, Generation]) -> None:
        """Catches the rebuilt models up while the live ones are paused, and then replaces those.

        That way no query sees older data after the swap.
        """
        async with self._lease(LIVE) as held:
            if not held:
                return
            serving = await checkpoints(self.live)
            going = (await self._building())[0]
            _, ready = await self._advance({g: going[g] for g in rebuilt.values() if g in going})
            for generation, reached in ready.items():
                name = generation.projection.name
                await self.live[name].replace_with(generation, reached, serving.get(name))

    async def _advance(
        self, starts: Mapping[Generation, Checkpoint]
    ) -> tuple[PassResult, dict[Generation, Checkpoint]]:
        """Applies one batch. Also returns the generations that are at the end of every feed."""
        folds: dict[Generation, dict[int, FoldResult]] = {generation: {} for generation in starts}
        sharing: dict[tuple[int, Cursor], list[Generation]] = {}
        for generation, checkpoint in starts.items():
            for partition, after in enumerate(checkpoint.cursors):
                if self._rests(checkpoint, partition):
                    folds[generation][partition] = FoldResult(
                        after, halt=checkpoint.halts[partition]
                    )
                else:
                    sharing.setdefault((partition, after), []).append(generation)

        def keep(generation: Generation, partition: int, folded: FoldResult) -> None:
            folds[generation][partition] = folded
            if folded.halt and self._retry_seconds:
                halted = starts[generation].generation, partition
                self._retry_at[halted] = monotonic() + self._retry_seconds

        async def fold(partition: int, after: Cursor) -> None:
            generations = sharing[partition, after]
            chosen = [each.projection for each in generations]
            with suppress(StoreUnavailable):  # a node that is down holds up its own partitions only
                results = await self._folder.fold(partition, after, chosen)
                for generation, folded in zip(generations, results, strict=True):
                    keep(generation, partition, folded)

        await asyncio.gather(*[fold(*start) for start in sharing])
        for generation, checkpoint in starts.items():
            if checkpoint.deferred and not self._rests(checkpoint, DEFERRED):
                with suppress(StoreUnavailable):
                    keep(
                        generation,
                        DEFERRED,
                        await self._folder.resume(generation, checkpoint.deferred),
                    )
        ends = await asyncio.gather(
            *[_commit_all(each, starts[each], folds[each]) for each in starts]
        )
        outcome, ready = PassResult.DONE, {}
        for generation, end in zip(starts, ends, strict=True):
            if end is None or any(folded.more for folded in folds[generation].values()):
                outcome = PassResult.MORE
            elif len(folds[generation].keys() - {DEFERRED}) < len(end.cursors):
                outcome = PassResult.BLOCKED if outcome is PassResult.DONE else outcome
            elif not end.halts:
                ready[generation] = end
        return outcome, ready

    def _rests(self, checkpoint: Checkpoint, partition: int) -> bool:
        retry_at = self._retry_at.get((checkpoint.generation, partition), 0)
        return partition in checkpoint.halts and monotonic() < retry_at

    def _lease(self, stage: str) -> AbstractAsyncContextManager[bool]:
        """It only saves double work: comparing checkpoints applies each commit once."""
        return Lease(
            self._database, f"read.lease:{stage}{self._own}", LEASE_SECONDS[stage]
        ).if_free()


async def _commit_all(
    generation: Generation, start: Checkpoint, folds: Mapping[int, FoldResult]
) -> Checkpoint | None:
    """Stores the partitions' changes in one commit or, if they are many, in several."""
    some, room = dict[int, FoldResult](), COMMIT_WEIGHT
    for partition, folded in folds.items():
        some[partition] = folded
        if (room := room - weight(folded.changes)) <= 0:
            if (reached := await _commit(generation, start, some)) is None:
                return None
            start, some, room = reached, {}, COMMIT_WEIGHT
    return await _commit(generation, start, some)


async def _commit(
    generation: Generation, start: Checkpoint, folds: Mapping[int, FoldResult]
) -> Checkpoint | None:
    """Stores the changes. Returns the new checkpoint, or None if another runner was first."""
    cursors, halts, deferred = list(start.cursors), dict(start.halts), Counter(start.deferred)
    for partition, folded in folds.items():
        halts[partition] = folded.halt
        deferred.update(folded.deferred)
        if partition != DEFERRED:
            cursors[partition] = folded.cursor
    halts = {partition: why for partition, why in halts.items() if why}
    end = start._replace(cursors=tuple(cursors), halts=halts, deferred=dict(+deferred))
    if end == start:
        return start
    changes = [change for folded in folds.values() for change in folded.changes]
    if (stored := await generation.commit(start, end, changes)) is None:
        return None
    name = generation.projection.name
    for partition, why in end.halts.items() - start.halts.items():
        log.error("A projection has halted.", projection=name, partition=partition, cause=why)
    for partition in start.halts.keys() - end.halts.keys():
        log.info("A projection has resumed.", projection=name, partition=partition)
    for rules in end.deferred.keys() - start.deferred.keys():
        message = "A read model lacks some games, until their rules are installed."
        log.warning(message, projection=name, rules=rules)
    return stored
