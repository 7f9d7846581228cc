"""Short leases that keep replicas from doing the same work at once."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rapsheet.domain.refusal import Refusal
from rapsheet.service.core.clock import millis
from rapsheet.service.core.jobs import Job, running
from rapsheet.service.redis.database import Database, Script

# A key without an expiry is damaged, and is replaced. A full Redis allows it, for the archiver.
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
    async def if_free(self) -> AsyncIterator[bool]:
        """Yields whether it was. It is not renewed, so a holder that hangs stops nobody else."""
        taken = await self.take()
        try:
            yield taken
        finally:
            if taken:
                await self._release()

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Waits for it, and renews it for as long as the block runs."""
        while not await self.take():
            await asyncio.sleep(RETRY_SECONDS)
        try:
            async with running(Job("lease", self._renew, self._seconds / 4)):
                yield
        finally:
            await self._release()

    async def _renew(self) -> None:
        await self.take()

    async def _release(self) -> None:
        with suppress(Refusal):
            await self._database.run(RELEASE, [self._key], [self._holder], durable=False)
