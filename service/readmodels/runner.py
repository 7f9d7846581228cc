"""Applies the feeds to the read models, one pass at a time. Any number may run at once."""

import asyncio
import pkgutil
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from importlib import import_module

from rapsheet import projections
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Refusal
from rapsheet.projections.model import Projection
from rapsheet.service.logs import log
from rapsheet.service.readmodels.checkpoint import Checkpoint
from rapsheet.service.readmodels.folding import Folded, Stretch
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.store.database import Script, StoreUnavailable
from rapsheet.service.store.feed import Cursor
from rapsheet.service.store.opening import Store

LIVE, NEXT = "live", "next"
# How long a runner that dies in a pass keeps the others waiting.
LEASE_MILLIS = {LIVE: 750, NEXT: 2000}

RELEASE = Script("""#!lua flags=allow-oom
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")


class Pass(Enum):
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

    async def follow(self) -> Pass:
        """One pass over the generations that serve, except those of a later release."""
        async with self._lease(LIVE) as held:
            if not held:
                return Pass.BLOCKED
            ours = {
                self.live[name]: checkpoint
                for name, checkpoint in (await checkpoints(self.live)).items()
                if checkpoint.version <= self.live[name].projection.version
            }
            return (await self._advance(ours))[0]

    async def build(self) -> Pass:
        """One pass over the generations that are being built. Those that are ready take over."""
        if not any(await self._building()):
            return Pass.DONE
        async with self._lease(NEXT) as held:
            if not held:
                return Pass.BLOCKED
            for needed in (await self._building())[1]:
                log.info("Building a read model.", projection=needed.projection.name)
                await needed.begin()
            outcome, ready = await self._advance((await self._building())[0])
            if not ready:
                return outcome
            await self._hand_over({each.projection.name: each for each in ready})
            return Pass.MORE

    async def _building(self) -> tuple[dict[Generation, Checkpoint], list[Generation]]:
        """The next generations that this release can go on with, and those that it must begin."""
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

    async def _hand_over(self, heirs: Mapping[str, Generation]) -> None:
        """The heirs read on to the end while the old stand still, so no query sees a step back."""
        async with self._lease(LIVE) as held:
            if not held:
                return
            serving = await checkpoints(self.live)
            going = (await self._building())[0]
            _, ready = await self._advance({g: going[g] for g in heirs.values() if g in going})
            for heir, reached in ready.items():
                name = heir.projection.name
                await self.live[name].give_way(serving.get(name), heir, reached)

    async def _advance(
        self, starts: Mapping[Generation, Checkpoint]
    ) -> tuple[Pass, dict[Generation, Checkpoint]]:
        """Also returns the generations that have reached the end of every feed."""
        sharing: dict[tuple[int, Cursor], list[Generation]] = {}
        for generation, checkpoint in starts.items():
            for place in enumerate(checkpoint.cursors):
                sharing.setdefault(place, []).append(generation)
        folds: dict[Generation, dict[int, Folded]] = {generation: {} for generation in starts}

        async def fold(partition: int, after: Cursor) -> None:
            generations = sharing[partition, after]
            stretch = Stretch(self._store, self._catalog, partition, after)
            with suppress(StoreUnavailable):  # a node that is down holds up its own partitions only
                results = await stretch.fold([each.projection for each in generations])
                for generation, folded in zip(generations, results, strict=True):
                    folds[generation][partition] = folded

        await asyncio.gather(*[fold(*place) for place in sharing])
        ends = await asyncio.gather(*[_commit(each, starts[each], folds[each]) for each in starts])
        outcome, ready = Pass.DONE, {}
        for generation, end in zip(starts, ends, strict=True):
            if end is None or any(folded.more for folded in folds[generation].values()):
                outcome = Pass.MORE
            elif len(folds[generation]) < len(end.cursors):
                outcome = Pass.BLOCKED if outcome is Pass.DONE else outcome
            elif not end.halts:
                ready[generation] = end
        return outcome, ready

    @asynccontextmanager
    async def _lease(self, stage: str) -> AsyncIterator[bool]:
        """It only saves double work. The comparison of checkpoints is what keeps a model right."""
        database, key = self._store.database, self._store.keys.shared(f"read.lease:{stage}")
        holder = secrets.token_hex(8)
        held = bool(await database.call("SET", key, holder, "NX", "PX", LEASE_MILLIS[stage]))
        try:
            yield held
        finally:
            if held:
                with suppress(Refusal):
                    await database.run(RELEASE, [key], [holder])


async def checkpoints(generations: Mapping[str, Generation]) -> dict[str, Checkpoint]:
    found = await asyncio.gather(*[each.checkpoint() for each in generations.values()])
    return {name: each for name, each in zip(generations, found, strict=True) if each}


async def _commit(
    generation: Generation, start: Checkpoint, folds: Mapping[int, Folded]
) -> Checkpoint | None:
    """The new checkpoint, or None if another runner was first."""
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
