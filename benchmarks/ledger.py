"""What the ledger costs as it grows. Made-up endings go through the real writer."""

import time
from collections.abc import Awaitable, Callable
from random import Random

from benchmarks.run import Run
from rapsheet.domain.ledger.merkle import consistency_spans, inclusion_spans
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.ledger.store import FeedPositions
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.settings import Settings
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from tests.support.redis import RedisServer

BATCH = 500


class Ledger:
    def __init__(self, backend: Backend) -> None:
        self._database, self._store, self._random = backend.database, backend.ledger, Random(1)
        self._writer = LedgerWriter(backend.ledger, backend.ratings, backend.slicer)
        self._game_ids: list[str] = []

    async def fill(self, size: int) -> float:
        """Returns the bytes of Redis that an entry takes."""
        before = await self._redis("memory", "used_memory_dataset")
        await self._store.begin("rapsheet/benchmark", FeedPositions((), ()))
        for _ in range(size // BATCH):
            await self.append(BATCH)
        return (await self._redis("memory", "used_memory_dataset") - before) / size

    async def append(self, count: int = 1) -> None:
        game_ids = [self._random.randbytes(10).hex() for _ in range(count)]
        entries = [
            StoredLedgerEntry(game_id=each, version=198, head_hash=self._random.randbytes(32))
            for each in game_ids
        ]
        head = await self._store.head()
        await self._writer.append(head, entries, head.feeds)
        self._game_ids += game_ids

    async def prove_game(self) -> None:
        [row] = await self._store.rows_of(self._random.choice(self._game_ids))
        await self._store.span_hashes(inclusion_spans(row.number, len(self._game_ids)))

    async def prove_consistency(self) -> None:
        size = len(self._game_ids)
        await self._store.span_hashes(consistency_spans(self._random.randrange(size), size))

    async def cpu_micros(self, work: Callable[["Ledger"], Awaitable[None]], calls: int) -> float:
        """Of this process and Redis, for one call."""
        before = time.process_time() + await self._redis("cpu", "used_cpu_sys", "used_cpu_user")
        for _ in range(calls):
            await work(self)
        after = time.process_time() + await self._redis("cpu", "used_cpu_sys", "used_cpu_user")
        return (after - before) / calls * 1e6

    async def _redis(self, section: str, *fields: str) -> float:
        [info] = await self._database.info(section)
        return sum(float(info[field]) for field in fields)


CALLS = {
    "A game's proof, µs": Ledger.prove_game,
    "A consistency proof, µs": Ledger.prove_consistency,
    "An append, µs": Ledger.append,
}


def growth(run: Run) -> None:
    *sizes, calls = run.size((10_000, 500_000, 200), (500, 1000, 5))

    def record(row: str, few: float, many: float) -> None:
        figures = {f"{sizes[0]:,} entries": few, f"{sizes[1]:,} entries": many}
        run.record(row, figures | {"Ratio": many / few})

    async def measure(url: str) -> None:
        async with (
            open_backend(url, Settings(redis_prefix="small", redis_timeout=60)) as one,
            open_backend(url, Settings(redis_prefix="large", redis_timeout=60)) as other,
        ):
            small, large = Ledger(one), Ledger(other)
            record(
                "Bytes of Redis an entry", await small.fill(sizes[0]), await large.fill(sizes[1])
            )
            for _ in range(run.rounds):
                for row, work in CALLS.items():
                    record(row, *[await each.cpu_micros(work, calls) for each in (small, large)])

    with RedisServer("--appendonly", "no", "--latency-tracking", "no") as redis:
        run.wait(measure(redis.url))
