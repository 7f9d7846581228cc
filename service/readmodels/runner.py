"""Applies the feeds to the read models, one pass at a time. Any number may run at once."""

import asyncio
import pkgutil
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from enum import Enum, auto
from importlib import import_module

from rapsheet import projections
from rapsheet.domain.catalog import Catalog
from rapsheet.projections.model import Projection
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.logging import log
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.readmodels.checkpoint import Checkpoint
from rapsheet.service.readmodels.feed_batch import FeedBatch, FoldResult
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.store import Store

LIVE, NEXT = "live", "next"
# How long a runner that dies in a pass keeps the others waiting.
LEASE_MILLIS = {LIVE: 750, NEXT: 2000}


class PassResult(Enum):
    DONE = auto()  # as far as it can go
    MORE = auto()
    BLOCKED = auto()  # by another runner, or by Redis


def installed_projections() -> list[Projection]:
    names = [module.name for module in pkgutil.iter_modules(projections.__path__)]
    modules = [import_module(f"{projections.__name__}.{name}") for name in names]
    return [module.PROJECTION for module in modules if hasattr(module, "PROJECTION")]


class Runner:
    def __init__(self, store: Store, catalog: Catalog, chosen: Sequence[Projection]) -> None:
        self.live = {each.name: Generation(store, each, LIVE) for each in chosen}
        self.next = {each.name: Generation(store, each, NEXT) for each in chosen}
        self._store = store
        self._catalog = catalog

    async def follow(self) -> PassResult:
        """Applies one batch to the live generations, except those built by a later release."""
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

    async def _building(self) -> tuple[dict[Generation, Checkpoint], list[Generation]]:
        """The builds that this release can continue, and those that it must begin."""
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
        sharing: dict[tuple[int, Cursor], list[Generation]] = {}
        for generation, checkpoint in starts.items():
            for start in enumerate(checkpoint.cursors):
                sharing.setdefault(start, []).append(generation)
        folds: dict[Generation, dict[int, FoldResult]] = {generation: {} for generation in starts}

        async def fold(partition: int, after: Cursor) -> None:
            generations = sharing[partition, after]
            batch = FeedBatch(self._store, self._catalog, partition, after)
            with suppress(StoreUnavailable):  # a node that is down holds up its own partitions only
                results = await batch.fold([each.projection for each in generations])
                for generation, folded in zip(generations, results, strict=True):
                    folds[generation][partition] = folded

        await asyncio.gather(*[fold(*start) for start in sharing])
        ends = await asyncio.gather(*[_commit(each, starts[each], folds[each]) for each in starts])
        outcome, ready = PassResult.DONE, {}
        for generation, end in zip(starts, ends, strict=True):
            if end is None or any(folded.more for folded in folds[generation].values()):
                outcome = PassResult.MORE
            elif len(folds[generation]) < len(end.cursors):
                outcome = PassResult.BLOCKED if outcome is PassResult.DONE else outcome
            elif not end.halts:
                ready[generation] = end
        return outcome, ready

    def _lease(self, stage: str) -> AbstractAsyncContextManager[bool]:
        """Avoids duplicate work. Comparing checkpoints is what applies each commit once."""
        return self._store.leases.try_hold(f"read.lease:{stage}", LEASE_MILLIS[stage])


async def checkpoints(generations: Mapping[str, Generation]) -> dict[str, Checkpoint]:
    found = await asyncio.gather(*[each.checkpoint() for each in generations.values()])
    return {name: each for name, each in zip(generations, found, strict=True) if each}


async def _commit(
    generation: Generation, start: Checkpoint, folds: Mapping[int, FoldResult]
) -> Checkpoint | None:
    """Stores the changes. Returns the new checkpoint, or None if another runner was first."""
    cursors, halts = list(start.cursors), dict(start.halts)
    for partition, folded in folds.items():
        cursors[partition], halts[partition] = folded.cursor, folded.halt
    end = start._replace(cursors=tuple(cursors), halts={p: why for p, why in halts.items() if why})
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
    return stored
