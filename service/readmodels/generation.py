"""A read model in Redis: the generation that serves, and the next one while it is built.

All of a model's keys share one hash tag, so one script commits its changes from every partition,
and a query asks one node.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files

from rapsheet.projections.model import (
    SCORE_ZERO,
    Add,
    Change,
    Index,
    Projection,
    Put,
    Score,
    Unindex,
)
from rapsheet.service.readmodels.checkpoint import Checkpoint
from rapsheet.service.store.database import Script
from rapsheet.service.store.lane import Argument
from rapsheet.service.store.opening import Store

CHECKPOINT_ROW = "@checkpoint"
BEYOND_ALL = b"\xff"  # sorts after every place, since UTF-8 has no such byte

COMMIT = Script(files(__package__).joinpath("commit.lua").read_text())

BEGIN = Script("""#!lua
redis.call('UNLINK', KEYS[1], KEYS[2])
return redis.call('HSET', KEYS[1], '@checkpoint', ARGV[1])
""")

# UNLINK frees the old generation in the background. It is allowed in a full Redis, which it helps.
REPLACE = Script("""#!lua flags=allow-oom
if redis.call('HGET', KEYS[3], '@checkpoint') ~= ARGV[2] then return 0 end
if ARGV[1] ~= '' and redis.call('HGET', KEYS[1], '@checkpoint') ~= ARGV[1] then return 0 end
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call('RENAME', KEYS[3], KEYS[1])
if redis.call('EXISTS', KEYS[4]) == 1 then redis.call('RENAME', KEYS[4], KEYS[2]) end
return 1
""")

# One script, so that an entry that moves between two shelves is seen exactly once. When a shelf
# fills the page, nothing below its last place is read from the others.
RANGES = Script("""#!lua flags=no-writes
local found, floor = {}, ''
for i = 3, #ARGV do
  local shelf = ARGV[i]
  local entries = redis.call('ZRANGE', KEYS[1], '(' .. shelf .. ARGV[1], '[' .. shelf .. floor,
    'BYLEX', 'REV', 'LIMIT', 0, ARGV[2])
  for _, entry in ipairs(entries) do found[#found + 1] = string.sub(entry, #shelf + 1) end
  if #entries == tonumber(ARGV[2]) then floor = found[#found] end
end
return found
""")


class Generation:
    def __init__(self, store: Store, projection: Projection, stage: str) -> None:
        self.projection = projection
        self._store = store
        self._database = store.database
        stem = store.keys.shared(f"{{read.{projection.name}}}:{stage}")
        self._keys = self._rows, self._index = f"{stem}:rows", f"{stem}:index"

    async def checkpoint(self) -> Checkpoint | None:
        return Checkpoint.parse(await self._database.call("HGET", self._rows, CHECKPOINT_ROW))

    async def rows(self, names: Sequence[str]) -> list[bytes | None]:
        return list(await self._database.call("HMGET", self._rows, *names)) if names else []

    async def counters(self, names: Sequence[str]) -> list[int]:
        return [int(value or 0) for value in await self.rows(names)]

    async def places(self, shelves: Sequence[str], below: str, count: int) -> list[str]:
        """What follows any of these prefixes in the index: the highest, or those `below` one."""
        arguments = [below or BEYOND_ALL, count, *shelves]
        found = await self._database.run(RANGES, [self._index], arguments)
        return [place.decode() for place in sorted(found, reverse=True)[:count]]

    async def count_above(self, shelf: str, start: str) -> int:
        """How many places on a shelf are higher than all those that begin with `start`."""
        low, high = (b"(" + each.encode() + BEYOND_ALL for each in (shelf + start, shelf))
        return int(await self._database.call("ZLEXCOUNT", self._index, low, high))

    async def begin(self) -> None:
        """Empties the generation, and fences off whoever was filling it."""
        first = Checkpoint.first(self.projection.version, len(self._store.keys.partitions))
        await self._database.run(BEGIN, self._keys, [first.serialise()])

    async def commit(
        self, old: Checkpoint, new: Checkpoint, changes: Iterable[Change]
    ) -> Checkpoint | None:
        """All or nothing, and only if `old` is still the checkpoint: so each batch counts once."""
        new = new._replace(stored=new.serialise())
        arguments = [old.stored, new.stored, SCORE_ZERO, *_netted(changes)]
        return new if await self._database.run(COMMIT, self._keys, arguments) else None

    async def give_way(self, own: Checkpoint | None, heir: "Generation", its: Checkpoint) -> None:
        """Has `heir` take this one's place, unless either has moved from the checkpoint given."""
        expected = [own.stored if own else b"", its.stored]
        await self._database.run(REPLACE, [*self._keys, *heir._keys], expected)


def _netted(changes: Iterable[Change]) -> list[Argument]:
    """The script's arguments, with one change for each row and each entry."""
    values: dict[str, bytes] = {}
    entries: dict[str, str] = {}
    sums: Counter[tuple[str, str, str]] = Counter()
    for change in changes:
        match change:
            case Put():
                values[change.row] = change.value
            case Index():
                entries[change.entry] = "index"
            case Unindex():
                entries[change.entry] = "unindex"
            case Add():
                sums["add", change.row, ""] += change.amount
            case Score():
                sums["score", change.shelf, change.member] += change.amount
    arguments: list[Argument] = []
    for row, value in values.items():
        arguments += "put", row, value, b""
    for entry, kind in entries.items():
        arguments += kind, entry, b"", b""
    for (kind, name, member), amount in sums.items():
        arguments += kind, name, amount, member
    return arguments
