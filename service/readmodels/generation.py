"""One generation of a read model in Redis: the live one, or the next one while it is built.

All of a model's keys share one hash tag, so one script commits its changes from every partition,
and a query asks one node.
"""

import asyncio
import json
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import NamedTuple, Self

from rapsheet.projections import model
from rapsheet.service.core.errors import KeyDamaged
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.readmodels.rows import COUNT, LISTED, VALUE
from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script
from rapsheet.v1.query_service_pb2 import Row

LOST_COMMITS = "Redis has lost commits that this model had applied, so it is being rebuilt."
LIVE, NEXT = "live", "next"
DEFERRED = -1  # stands for the deferred games, where a partition is expected
PAGE_BYTES = 2**20
MAX_INT64 = 2**63 - 1
CHECKPOINT_ROW = "@checkpoint"
BEYOND_ALL = b"\xff"  # sorts after every sort key, since UTF-8 has no such byte

COMMIT = Script(files(__package__).joinpath("commit_generation.lua").read_text())

BEGIN = Script("""#!lua
redis.call('UNLINK', KEYS[1], KEYS[2])
return redis.call('HSET', KEYS[1], '@checkpoint', ARGV[1])
""")

# A full Redis allows it, since it frees the old generation.
REPLACE = Script("""#!lua flags=allow-oom
if redis.call('HGET', KEYS[3], '@checkpoint') ~= ARGV[2] then return 0 end
if ARGV[1] ~= '' and redis.call('HGET', KEYS[1], '@checkpoint') ~= ARGV[1] then return 0 end
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call('RENAME', KEYS[3], KEYS[1])
if redis.call('EXISTS', KEYS[4]) == 1 then redis.call('RENAME', KEYS[4], KEYS[2]) end
return 1
""")

# Reads several index prefixes in one script, so that an entry that moves between two of them is
# seen exactly once. Once a prefix has filled the page, lower sort keys are not read from the rest.
RANGES = Script("""#!lua flags=no-writes
local found, floor = {}, ''
for i = 3, #ARGV do
  local prefix = ARGV[i]
  local entries = redis.call('ZRANGE', KEYS[1], '(' .. prefix .. ARGV[1], '[' .. prefix .. floor,
    'BYLEX', 'REV', 'LIMIT', 0, ARGV[2])
  for _, entry in ipairs(entries) do found[#found + 1] = string.sub(entry, #prefix + 1) end
  if #entries == tonumber(ARGV[2]) then floor = found[#found] end
end
return found
""")

# A page of a plug-in's rows. ARGV: the range of the index, the most rows, and the most bytes.
# Returns 1 if more follow, and then the key, the count and the value of each row.
PAGE = Script(f"""#!lua flags=no-writes
local entries = redis.call('ZRANGE', KEYS[2], ARGV[1], ARGV[2], 'BYLEX', 'LIMIT', 0, ARGV[3] + 1)
local page, room = {{0}}, tonumber(ARGV[4])
for number, entry in ipairs(entries) do
  if number > tonumber(ARGV[3]) or room <= 0 then
    page[1] = 1
    break
  end
  local key = string.sub(entry, {len(LISTED) + 1})
  local count, value = unpack(redis.call('HMGET', KEYS[1], '{COUNT}' .. key, '{VALUE}' .. key))
  page[#page + 1] = {{key, count, value}}
  room = room - #(value or '')
end
return page
""")


class Checkpoint(NamedTuple):
    """A read model's position in each feed. It is stored atomically with the model's rows."""

    generation: str  # a random fencing token: a runner that missed a rebuild cannot commit
    version: int  # of the projection that began the generation
    cursors: tuple[Cursor, ...]
    halts: dict[int, str]  # why, by partition or `DEFERRED`
    deferred: Mapping[str, int] = {}  # how many finished games wait for their rules, by those
    stored: bytes = b""  # the serialised form, which a commit compares before it writes

    @classmethod
    def first(cls, version: int, partitions: int) -> Self:
        return cls(secrets.token_hex(4), version, (Cursor(),) * partitions, {})

    @classmethod
    def parse(cls, stored: bytes | None) -> Self | None:
        try:
            fields = json.loads(stored or b"")
            cursors = tuple(Cursor(number, digest.encode()) for number, digest in fields["cursors"])
            halts = {int(partition): why for partition, why in fields["halts"].items()}
            known = fields["generation"], fields["version"], cursors, halts
            return cls(*known, dict(fields.get("deferred", {})), stored or b"")
        except (ValueError, KeyError, TypeError, AttributeError):
            return None

    def serialise(self) -> bytes:
        cursors = [(position, digest.decode()) for position, digest in self.cursors]
        fields = {"generation": self.generation, "version": self.version, "halts": self.halts}
        return json.dumps(fields | {"cursors": cursors, "deferred": self.deferred}).encode()

    @property
    def diverged(self) -> bool:
        return LOST_COMMITS in self.halts.values()


class Generation:
    def __init__(
        self, database: Database, projection: model.Projection, stage: str, space: str = ""
    ) -> None:
        self.projection = projection
        self._database = database
        self._keys = self._rows, self._index = _key_names(database, space + projection.name, stage)

    async def checkpoint(self) -> Checkpoint | None:
        """None if it is missing or damaged: either way the model must be built again."""
        with suppress(KeyDamaged):
            return Checkpoint.parse(await self._database.call("HGET", self._rows, CHECKPOINT_ROW))
        return None

    async def rows(self, names: Sequence[str]) -> list[bytes | None]:
        return list(await self._database.call("HMGET", self._rows, *names)) if names else []

    async def counters(self, names: Sequence[str]) -> list[int]:
        return [int(value or 0) for value in await self.rows(names)]

    async def scores(self, shelf: str, members: Sequence[str]) -> list[int]:
        """The scores of those members who have one, as they are indexed, lowest first."""
        found = await self.rows([shelf + member for member in members])
        return sorted(int(score) + model.SCORE_ZERO for score in found if score is not None)

    async def sort_keys(self, prefixes: Sequence[str], below: str, count: int) -> list[str]:
        """The highest sort keys under these index prefixes, or the highest `below` a given one."""
        arguments = [below or BEYOND_ALL, count, *prefixes]
        found = await self._database.run(RANGES, [self._index], arguments)
        return [sort_key.decode() for sort_key in sorted(found, reverse=True)[:count]]

    async def page(self, prefix: str, after: str, size: int) -> tuple[list[Row], bool]:
        """A plug-in's rows with this prefix, from after a key on, and whether more follow."""
        low = f"({LISTED}{after}" if after and after >= prefix else f"[{LISTED}{prefix}"
        arguments: list[Argument] = [
            low,
            f"({LISTED}{prefix}".encode() + BEYOND_ALL,
            size,
            PAGE_BYTES,
        ]
        more, *found = await self._database.run(PAGE, self._keys, arguments)
        rows = [
            Row(key=key, count=count and max(-MAX_INT64, min(int(count), MAX_INT64)), value=value)
            for key, count, value in found
        ]
        return rows, bool(more)

    async def count(self, prefix: str) -> int:
        low = b"[" + prefix.encode()
        return int(await self._database.call("ZLEXCOUNT", self._index, low, low + BEYOND_ALL))

    async def count_above(self, prefix: str, start: str) -> int:
        """How many sort keys under a prefix are higher than all that begin with `start`."""
        low, high = (b"(" + each.encode() + BEYOND_ALL for each in (prefix + start, prefix))
        return int(await self._database.call("ZLEXCOUNT", self._index, low, high))

    async def begin(self) -> None:
        """Empties the generation. Its new id makes the commits of earlier runners fail."""
        first = Checkpoint.first(self.projection.version, len(self._database.keys.partitions))
        await self._database.run(BEGIN, self._keys, [first.serialise()])

    async def commit(
        self, old: Checkpoint, new: Checkpoint, changes: Iterable[model.Change]
    ) -> Checkpoint | None:
        """Applies the changes and the checkpoint atomically; None if `old` is no longer current."""
        new = new._replace(stored=new.serialise())
        arguments = [old.stored, new.stored, model.SCORE_ZERO, *_merged(changes)]
        done = await self._database.run(COMMIT, self._keys, arguments, durable=False)
        return new if done else None

    async def replace_with(
        self, rebuilt: "Generation", rebuilt_at: Checkpoint, own: Checkpoint | None
    ) -> None:
        """Replaces this generation, unless either has moved from the checkpoint given."""
        expected = [own.stored if own else b"", rebuilt_at.stored]
        await self._database.run(REPLACE, [*self._keys, *rebuilt._keys], expected)


async def drop(database: Database, name: str) -> bool:
    """Deletes both generations of a read model. Returns whether there was any."""
    keys = [key for stage in (LIVE, NEXT) for key in _key_names(database, name, stage)]
    return bool(await database.call("UNLINK", *keys))


def _key_names(database: Database, name: str, stage: str) -> tuple[str, str]:
    stem = database.keys.shared(f"{{read.{name}}}:{stage}")
    return f"{stem}:rows", f"{stem}:index"


async def checkpoints(generations: Mapping[str, Generation]) -> dict[str, Checkpoint]:
    found = await asyncio.gather(*[each.checkpoint() for each in generations.values()])
    return {name: each for name, each in zip(generations, found, strict=True) if each}


def _merged(changes: Iterable[model.Change]) -> list[Argument]:
    """The script's arguments, with one change for each row and each entry."""
    values: dict[str, bytes] = {}
    entries: dict[str, str] = {}
    sums: Counter[tuple[str, str, str]] = Counter()
    for change in changes:
        match change:
            case model.Put():
                values[change.row] = change.value
            case model.Index():
                entries[change.entry] = "index"
            case model.Unindex():
                entries[change.entry] = "unindex"
            case model.Add():
                sums["add", change.row, ""] += change.amount
            case model.Score():
                sums["score", change.shelf, change.member] += change.amount
    arguments: list[Argument] = []
    for row, value in values.items():
        arguments += "put", row, value, b""
    for entry, kind in entries.items():
        arguments += kind, entry, b"", b""
    for (kind, name, member), amount in sums.items():
        arguments += kind, name, amount, member
    return arguments
