"""A backup's records: their bytes, which docs/archive-format.md specifies, and their Redis keys."""

import asyncio
import gzip
import stat
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any, Literal

import msgspec

from rapsheet.service.core.errors import StartupError
from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script

MAGIC = b"rapsheet-backup "
FIRST_LINE = MAGIC + b"1\n"
COMPRESSION_LEVEL = 3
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


class Header(msgspec.Struct, tag="header"):
    unix_millis: int
    partitions: int
    archive: str  # its location; empty if the site has none


class KeyPart(msgspec.Struct, tag="key"):
    """A Redis key, or a further part of one."""

    name: str  # without the prefix
    kind: Literal["string", "hash", "list", "set", "zset", "stream"]
    items: list[Any]  # as Redis lists them, with scores and values
    expires: int = 0  # in Unix milliseconds; 0 for never
    continues: bool = False  # otherwise it replaces what came before under that name


class ArchiveObject(msgspec.Struct, tag="object"):
    name: str
    data: bytes


class End(msgspec.Struct, tag="end"):
    pass


Record = Header | KeyPart | ArchiveObject | End


class BackupWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._zipped = gzip.GzipFile("", "wb", COMPRESSION_LEVEL, file)
        self._zipped.write(FIRST_LINE)

    def write(self, *records: Record) -> None:
        for data in map(msgspec.msgpack.encode, records):
            self._zipped.write(len(data).to_bytes(4) + data)

    def finish(self) -> None:
        self.write(End())
        self._zipped.close()


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(MAGIC)) == MAGIC
    except (OSError, EOFError, zlib.error):
        return False


def read_backup(path: Path) -> Iterator[Record]:
    """Raises `StartupError` for a file that is damaged, which may show only at its end."""
    decoder = msgspec.msgpack.Decoder(Record)
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe could not be read a second time
            raise StartupError(f"{path} is no regular file. Give the file that holds the backup.")
        with path.open("rb") as raw:
            if raw.read(5) in (b"REDIS", b"VALKE"):
                raise StartupError(
                    f"{path} is a snapshot of Redis. Copy it into a new folder as appendonly.aof, "
                    "and give that as --data-dir."
                )
        if not is_backup(path):
            raise StartupError(f"{path} is not a file that `rapsheet backup` wrote.")
        with gzip.open(path) as file:
            if file.readline(len(FIRST_LINE)) != FIRST_LINE:
                raise StartupError(f"{path} was written by a later release of rapsheet.")
            while not isinstance(record := decoder.decode(_next_frame(file)), End):
                yield record
            file.read()  # which checks the CRC
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        raise StartupError(f"{path} is damaged, or was cut short.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None


def _next_frame(file: gzip.GzipFile) -> bytes:
    return file.read(int.from_bytes(file.read(4)))


class RawKeys:
    """Reads and writes keys whatever they mean. Names are without the prefix."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._prefix = database.keys.shared("")

    def name_of(self, key: str) -> str:
        return key.removeprefix(self._prefix)

    async def names(self) -> set[str]:
        """The names of this site's keys, with every key that exists throughout the scan."""
        found = {self.name_of(key) async for key in self._database.scan(f"{self._prefix}*")}
        # Any other name belongs to a site whose prefix begins with ours, or to a lease.
        return {name for name in found if name.startswith("{") or ":" not in name}

    async def read(self, names: Sequence[str], stream_entries: int = 2**31) -> list[KeyPart]:
        """Reads at one instant those of the keys that exist. They must share a hash tag."""
        keys = [self._prefix + name for name in names]
        found = await self._database.run(READ, keys, [stream_entries])
        return [
            KeyPart(name, kind.decode(), items, max(0, expires))
            for name, (kind, expires, items) in zip(names, found, strict=True)
            if items
        ]

    async def stream_entries(self, name: str, after: int, last: int) -> list[Any]:
        """Some of the entries whose ids count from `after` + 1 to `last`."""
        query = after + 1, last, "COUNT", ITEMS_AT_ONCE
        return list(await self._database.call("XRANGE", self._prefix + name, *query))

    async def write(self, keys: Sequence[KeyPart]) -> None:
        commands = [each for key in keys for each in self._commands(key)]
        await asyncio.gather(*[self._database.call(*each) for each in commands])

    async def delete(self, names: Sequence[str]) -> None:
        await asyncio.gather(*[self._database.call("UNLINK", self._prefix + n) for n in names])

    def _commands(self, raw: KeyPart) -> Iterator[tuple[Any, ...]]:
        key, items = self._prefix + raw.name, raw.items
        if not raw.continues:
            yield "UNLINK", key
        if raw.kind == "stream":
            yield from (("XADD", key, entry_id, *fields) for entry_id, fields in items)
        else:
            ordered: list[Argument] = items[::-1] if raw.kind == "zset" else items  # scores first
            for start in range(0, len(ordered), ITEMS_AT_ONCE):
                yield WRITERS[raw.kind], key, *ordered[start : start + ITEMS_AT_ONCE]
        if raw.expires:
            yield "PEXPIREAT", key, raw.expires
