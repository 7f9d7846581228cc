"""Reads and writes keys whatever they mean, for backups. Names are without the prefix."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace

ITEMS_AT_ONCE = 1000  # even, so that no pair is split

# ARGV: the most entries to read of a stream. Returns each key's type, expiry and items.
READ = Script("""#!lua flags=no-writes
local found = {}
for i, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  local read = ({
    string = {'MGET', key}, hash = {'HGETALL', key}, set = {'SMEMBERS', key},
    list = {'LRANGE', key, 0, -1}, zset = {'ZRANGE', key, 0, -1, 'WITHSCORES'},
    stream = {'XRANGE', key, '-', '+', 'COUNT', ARGV[1]},
  })[kind]
  found[i] = {kind, redis.call('PEXPIRETIME', key), read and redis.call(unpack(read)) or {}}
end
return found
""")
WRITERS = {"string": "SET", "hash": "HSET", "set": "SADD", "list": "RPUSH", "zset": "ZADD"}


class RawKey(NamedTuple):
    name: str
    kind: Any
    items: list[Any]
    expires: int


class RawKeys:
    def __init__(self, database: Database, keys: Keyspace) -> None:
        self._database = database
        self._prefix = keys.shared("")

    def name_of(self, key: str) -> str:
        return key.removeprefix(self._prefix)

    async def names(self) -> set[str]:
        """Those of this site. A key that exists throughout the scan is among them."""
        found = {self.name_of(key) async for key in self._database.scan(f"{self._prefix}*")}
        # Any other name belongs to a site whose prefix begins with ours, or to a lease.
        return {name for name in found if name.startswith("{") or ":" not in name}

    async def read(self, names: Sequence[str], stream_entries: int = 2**31) -> list[RawKey]:
        """Those that exist, at one instant. They must share a hash tag."""
        keys = [self._prefix + name for name in names]
        found = await self._database.run(READ, keys, [stream_entries])
        return [
            RawKey(name, kind.decode(), items, max(0, expires))
            for name, (kind, expires, items) in zip(names, found, strict=True)
            if items
        ]

    async def stream_entries(self, name: str, after: int, last: int) -> list[Any]:
        """Some of the entries whose ids count from `after` + 1 to `last`."""
        query = after + 1, last, "COUNT", ITEMS_AT_ONCE
        return list(await self._database.call("XRANGE", self._prefix + name, *query))

    async def write(self, keys: Sequence[tuple[RawKey, bool]]) -> None:
        """In order. A key that is paired with True is added to, and any other is replaced."""
        commands = [each for key, adds in keys for each in self._commands(key, adds)]
        await asyncio.gather(*[self._database.call(*each) for each in commands])

    async def delete(self, names: Sequence[str]) -> None:
        await asyncio.gather(*[self._database.call("UNLINK", self._prefix + n) for n in names])

    def _commands(self, raw: RawKey, adds: bool) -> Iterator[tuple[Any, ...]]:
        key, items = self._prefix + raw.name, raw.items
        if not adds:
            yield "UNLINK", key
        if raw.kind == "stream":
            yield from (("XADD", key, entry_id, *fields) for entry_id, fields in items)
        else:
            ordered: list[Argument] = items[::-1] if raw.kind == "zset" else items  # scores first
            for start in range(0, len(ordered), ITEMS_AT_ONCE):
                yield WRITERS[raw.kind], key, *ordered[start : start + ITEMS_AT_ONCE]
        if raw.expires:
            yield "PEXPIREAT", key, raw.expires
