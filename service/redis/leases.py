"""Short leases that keep replicas from doing the same work at once."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rapsheet.domain.refusal import Refusal
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

RELEASE = Script("""#!lua flags=allow-oom
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")

# A full Redis allows it, since its holders free memory.
TAKE_OR_RENEW = Script("""#!lua flags=allow-oom
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
""")


class Leases:
    """A lease can expire while its holder works on, so correctness must not depend on one."""

    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._keys = keys
        self._holder = secrets.token_hex(8)

    async def take_or_renew(self, name: str, millis: int) -> bool:
        """Whether this process has the lease. If so, it keeps it for `millis` from now."""
        key = self._keys.shared(name)
        return bool(
            await self._database.run(TAKE_OR_RENEW, [key], [self._holder, millis], durable=False)
        )

    @asynccontextmanager
    async def try_hold(self, name: str, millis: int) -> AsyncIterator[bool]:
        """Yields whether the lease was free. It is released on exit, or after `millis`."""
        key, holder = self._keys.shared(name), secrets.token_hex(8)
        held = bool(
            await self._database.call("SET", key, holder, "NX", "PX", millis, durable=False)
        )
        try:
            yield held
        finally:
            if held:
                with suppress(Refusal):
                    await self._database.run(RELEASE, [key], [holder], durable=False)
