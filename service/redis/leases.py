"""Short leases that keep replicas from doing the same work at once."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.clock import millis
from rapsheet.service.redis.database import Database, Script

# A key without an expiry is damaged, and no lease. A full Redis allows it: holders free memory.
TAKE = Script("""#!lua flags=allow-oom
if redis.call('PTTL', KEYS[1]) > 0 and redis.pcall('GET', KEYS[1]) ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
""")
RELEASE = Script("""#!lua flags=allow-oom
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")
RETRY_SECONDS = 0.1


class Lease:
    """It can expire while its holder works on, so correctness must not depend on it.

    Each instance is a holder of its own. One that dies keeps the others waiting for `seconds`.
    """

    def __init__(self, database: Database, name: str, seconds: float) -> None:
        self._database = database
        self._key = database.keys.shared(name)
        self._seconds = seconds
        self._holder = secrets.token_hex(8)

    async def take(self) -> bool:
        """Takes or renews it. A job that does so at each step keeps the work to one replica."""
        arguments = self._holder, millis(self._seconds)
        return bool(await self._database.run(TAKE, [self._key], arguments, durable=False))

    @asynccontextmanager
    async def held(self, wait: bool = False) -> AsyncIterator[bool]:
        """Renews it while the block runs, and then releases it. Yields False if another has it."""
        while not (taken := await self.take()) and wait:
            await asyncio.sleep(RETRY_SECONDS)
        if not taken:
            yield False
            return
        renewing = asyncio.create_task(self._keep_renewing())
        try:
            yield True
        finally:
            renewing.cancel()
            with suppress(Refusal):
                await self._database.run(RELEASE, [self._key], [self._holder], durable=False)

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(self._seconds / 4)
            with suppress(Refusal):
                await self.take()
