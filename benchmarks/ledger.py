"""What the ledger costs as it grows: python -m benchmarks.ledger [ENTRIES]"""

import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from random import Random
from statistics import median

import uvloop
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.client import Client
from rapsheet.client.local import LocalServer
from rapsheet.domain.ledger.leaves import leaf_of
from rapsheet.domain.ledger.merkle import consistency_spans, inclusion_spans, is_included
from rapsheet.domain.ledger.notes import InclusionProof, sign_checkpoint
from rapsheet.service.backend import Backend, open_backend
from rapsheet.service.ledger.store import FeedPositions
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.settings import Settings
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.v1.rating_pb2 import RatedResult
from tests.support.redis import RedisServer

SMALL, BATCH = 10_000, 500
ROUNDS, CALLS = 5, 200
PLAYERS, GAMES = 500, 30
KEY = Ed25519PrivateKey.generate()


class Ledger:
    """Made-up endings, put through the real writer."""

    def __init__(self, backend: Backend, rated: bool = False) -> None:
        self.backend, self.rated, self.random = backend, rated, Random(1)
        self.writer = LedgerWriter(backend.ledger, backend.ratings, backend.slicer)
        self.players = [self.random.randbytes(10).hex() for _ in range(PLAYERS)]
        self.game_ids: list[str] = []

    async def fill(self, size: int) -> float:
        """Returns the bytes of Redis that an entry takes."""
        before = await self.used_memory()
        await self.backend.ledger.begin("rapsheet/benchmark", FeedPositions((), ()))
        for _ in range(size // BATCH):
            await self.append(BATCH)
        head = await self.backend.ledger.head()
        self.checkpoint = sign_checkpoint(KEY, head.origin, head.size, head.root)
        self.signed_ids = list(self.game_ids)
        return (await self.used_memory() - before) / size

    async def used_memory(self) -> int:
        """Without Redis's overhead, which has some 2 MB for a large batch, until it is freed."""
        return int((await self.backend.database.info("memory"))[0]["used_memory_dataset"])

    async def append(self, count: int = 1) -> None:
        head = await self.backend.ledger.head()
        assert await self.writer.append(head, [self.ending() for _ in range(count)], head.feeds)

    def ending(self) -> StoredLedgerEntry:
        self.game_ids.append(self.random.randbytes(10).hex())
        result = None
        if self.rated:
            players = self.random.sample(self.players, 2)
            result = RatedResult(game_type="duel", player_ids=players, places=[1, 2])
            result.finish_time.GetCurrentTime()
        game_id, head = self.game_ids[-1], self.random.randbytes(32)
        return StoredLedgerEntry(game_id=game_id, version=198, head_hash=head, rated_result=result)

    async def prove_game(self) -> None:
        ledger, checkpoint = self.backend.ledger, self.checkpoint
        [(index, entry, _)] = await ledger.rows_of(self.random.choice(self.signed_ids))
        hashes = await ledger.span_hashes(inclusion_spans(index, checkpoint.size))
        assert is_included(leaf_of(entry), index, checkpoint.size, checkpoint.root, hashes)
        InclusionProof(index, hashes, checkpoint).text()

    async def prove_consistency(self) -> None:
        size = self.checkpoint.size
        await self.backend.ledger.span_hashes(consistency_spans(self.random.randrange(size), size))

    async def cpu_micros(self, work: Callable[["Ledger"], Awaitable[None]]) -> float:
        """Of this process and Redis, for one call."""

        async def cpu() -> float:
            [redis] = await self.backend.database.info("cpu")
            return (
                time.process_time() + float(redis["used_cpu_sys"]) + float(redis["used_cpu_user"])
            )

        before = await cpu()
        for _ in range(CALLS):
            await work(self)
        return (await cpu() - before) / CALLS * 1e6


async def measure_costs(url: str, large_size: int) -> None:
    def opened(prefix: str) -> AbstractAsyncContextManager[Backend]:
        return open_backend(url, Settings(redis_prefix=prefix, redis_timeout=60))

    async with opened("small") as one, opened("large") as other, opened("rated") as third:
        small, large = Ledger(one), Ledger(other)
        sizes = await small.fill(SMALL), await large.fill(large_size)
        print(f"| | {SMALL:,} entries | {large_size:,} entries | Ratio |\n|---|---|---|---|")
        print(f"| Redis memory a game | {sizes[0]:.0f} B | {sizes[1]:.0f} B | |")
        rows = {
            "A game's proof": Ledger.prove_game,
            "A consistency proof": Ledger.prove_consistency,
            "An append": Ledger.append,
        }
        for name, work in rows.items():
            pairs = [
                [await each.cpu_micros(work) for each in (small, large)] for _ in range(ROUNDS)
            ]
            few, many = map(median, zip(*pairs, strict=True))
            print(f"| {name} | {few:.0f} µs | {many:.0f} µs | {many / few:.2f} |")
        rated = await Ledger(third, rated=True).fill(SMALL)
        print(f"\nA rated game of two takes {rated:.0f} B, with its changes of rating.")


def measure_delay(url: str) -> None:
    """On a real server, whose ledger is the large one."""
    options = "--redis", url, "--durability", "unchecked", "--redis-prefix", "large"
    with LocalServer(*options) as server, Client(server.address) as client:
        client.create_player("Red")
        delays = []
        for _ in range(GAMES):
            time.sleep(Random().random() * 0.4)
            game = client.cancel_game(client.create_game("duel", 2).id)
            ended = time.monotonic()
            client.get_game_proof(game.id)
            delays.append(time.monotonic() - ended)
    print(
        f"From a game's end to its proof: median {median(delays):.2f} s, most {max(delays):.2f} s."
    )


if __name__ == "__main__":
    with RedisServer("--appendonly", "no", "--latency-tracking", "no") as redis:
        uvloop.run(measure_costs(redis.url, int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
        measure_delay(redis.url)
