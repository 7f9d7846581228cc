"""Callers who ask ListEvents for a page of 1,000 events.

They run in a process of their own, so that their work does not show in the players' latencies.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from itertools import cycle
from typing import NamedTuple

import grpc

from rapsheet.client.cli.bench import load
from rapsheet.client.wire.errors import from_call
from rapsheet.client.wire.pasted import Address
from rapsheet.v1 import game_service_pb2 as pb

ANSWERED = "Answered"
IN_FLIGHT_AT_CAPACITY = 4
LEAD_IN_SECONDS = 1


class Readers(NamedTuple):
    """A call counts as answered if its page came in time. Any other counts under its refusal."""

    address: str
    callers: list[tuple[tuple[str, str], ...]]  # each one's metadata
    game_id: str
    deadline: float

    async def capacity(self, seconds: float) -> float:
        """Answers a second in a closed loop."""
        outcomes: Counter[str] = Counter()

        async def keep_reading() -> None:
            while time.monotonic() < began + seconds:
                await read()

        async with self._connect(outcomes) as read:
            began = time.monotonic()
            await asyncio.gather(*[keep_reading() for _ in range(IN_FLIGHT_AT_CAPACITY)])
            elapsed = time.monotonic() - began
        if not outcomes[ANSWERED]:
            raise load.BenchFailed(f"No ListEvents was answered: {dict(outcomes)}")
        return outcomes[ANSWERED] / elapsed

    async def offer(self, rate: float, seconds: float) -> dict[str, float]:
        """Outcomes a second, after a lead-in. Returns when the last call has ended.

        The load is open-loop: each call is sent at its time, whatever became of the earlier ones.
        """
        outcomes: Counter[str] = Counter()
        async with self._connect(outcomes) as read, asyncio.TaskGroup() as calls:
            for period in LEAD_IN_SECONDS, seconds:
                outcomes.clear()
                began, sent = time.monotonic(), 0
                while (elapsed := time.monotonic() - began) < period:
                    while sent < rate * elapsed:
                        calls.create_task(read())
                        sent += 1
                    await asyncio.sleep(1 / rate)
            counts = {"Offered": sent, ANSWERED: 0, **outcomes}
        return {outcome: count / elapsed for outcome, count in counts.items()}

    @asynccontextmanager
    async def _connect(
        self, outcomes: Counter[str]
    ) -> AsyncIterator[Callable[[], Coroutine[None, None, None]]]:
        request = pb.ListEventsRequest(game_id=self.game_id).SerializeToString()
        callers = cycle(self.callers)

        async def read() -> None:
            try:
                await call(request, metadata=next(callers), timeout=self.deadline)
                outcomes[ANSWERED] += 1
            except grpc.aio.AioRpcError as error:
                refusal = from_call(error, [address := Address(self.address)], address)
                outcomes[f"{error.code().name} {refusal.reason}"] += 1

        async with load.open_channel(self.address) as channel:
            call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes]  # no parsing
            call = channel.unary_unary("/rapsheet.v1.GameService/ListEvents")
            yield read
