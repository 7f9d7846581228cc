"""What Redis holds about its own continuity: its markers, its restarts and its last rollback."""

import asyncio
import secrets
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from rapsheet.domain.refusal import Refusal
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

MARKER = "marker"
# A full Redis allows these two, or it would take no write after a restart, not even a deletion.
SET_MARKER = Script("""#!lua flags=allow-oom
return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]
""")
SET_FIELDS = Script("#!lua flags=allow-oom\nreturn redis.call('HSET', KEYS[1], unpack(ARGV))")


class SiteState(NamedTuple):
    """Fields of the `meta` key."""

    runs: str  # the run ids of the primaries that were last found whole; empty before any check
    recovering: str  # what a recovery that has not finished has to do
    recovered_at: int  # when the last one finished, in Unix milliseconds
    halted_origin: str  # a ledger whose loss of signed entries has been dealt with


def joined(run_ids: Collection[str]) -> str:
    return " ".join(sorted(run_ids)) or "unknown"


class Site:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._meta = keys.shared("meta")
        self._exposed = keys.shared("exposed")
        self._markers = [keys.within(partition, MARKER) for partition in keys.partitions]

    async def load_markers(self, create: bool) -> None:
        """Has the database refuse a node from which these keys vanish."""

        async def load(key: str) -> None:
            found = await self._database.call("GET", key)
            if found is None and create:
                with suppress(Refusal):  # a Redis that takes no writes stops no server
                    found = await self._database.run(SET_MARKER, [key], [secrets.token_hex(4)])
            if found:
                self._database.markers[key] = found

        await asyncio.gather(*map(load, self._markers))
        await self._database.refresh_nodes()

    async def state(self) -> SiteState:
        found = await self._database.call("HMGET", self._meta, *SiteState._fields)
        runs, recovering, recovered_at, halted = ((each or b"").decode() for each in found)
        return SiteState(runs, recovering, int(recovered_at or 0), halted)

    async def update(self, **fields: str | int) -> None:
        """Sets fields of the `SiteState`."""
        arguments = [part for field in fields.items() for part in field]
        await self._database.run(SET_FIELDS, [self._meta], arguments)

    async def exposed_games(self) -> list[str]:
        """The games that a rollback may have exposed, and that are yet to be made casual."""
        return [each.decode() for each in await self._database.call("SMEMBERS", self._exposed)]

    async def add_exposed(self, game_ids: Collection[str]) -> None:
        await asyncio.gather(*[self._database.call("SADD", self._exposed, g) for g in game_ids])

    async def drop_exposed(self, game_id: str) -> None:
        await self._database.call("SREM", self._exposed, game_id)
