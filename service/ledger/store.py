"""The ledger in Redis. Its keys and the ratings' share a hash tag, so that both change in one step.

Entry `i` has the stream id `i+1`. It holds the hash of each perfect subtree that it completes, so a
proof reads about one entry for each level of the tree.
"""

import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from google.protobuf.message import DecodeError

from rapsheet.domain.ledger.merkle import EMPTY_ROOT, HASH_BYTES, Span, Subtree, join, subtrees_of
from rapsheet.domain.refusal import Unavailable
from rapsheet.service.core.errors import KeyDamaged
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry

# KEYS: a `LedgerKeys`. ARGV: the expected origin, root and feed positions; then each write as its
# command, its key, the count of its arguments, and those.
COMMIT = Script("""#!lua
local head = redis.call('HMGET', KEYS[1], 'origin', 'root', 'feeds')
for i = 1, 3 do
  if (head[i] or '') ~= ARGV[i] then return 0 end
end
-- Redis rolls nothing back, so a key of the wrong type must fail before the first write.
for i, count in ipairs({'HLEN', 'XLEN', 'HLEN', 'HLEN', 'ZCARD', 'XLEN', 'ZCARD'}) do
  redis.call(count, KEYS[i])
end
local at = 4
while at <= #ARGV do
  local last = at + 2 + tonumber(ARGV[at + 2])
  redis.call(ARGV[at], ARGV[at + 1], unpack(ARGV, at + 3, last))
  at = last + 1
end
return 1
""")

# KEYS: the entries. ARGV: each subtree's stream id, and the offset of its hash.
SUBTREES = Script("""#!lua flags=no-writes
local hashes = {}
for i = 1, #ARGV, 2 do
  local entry, offset = redis.call('XRANGE', KEYS[1], ARGV[i], ARGV[i])[1], tonumber(ARGV[i + 1])
  hashes[#hashes + 1] = entry and string.sub(entry[2][4] or '', offset + 1, offset + 32) or ''
end
return table.concat(hashes)
""")

# KEYS: the head. ARGV: the origin, a field, a checkpoint and its size. A larger one there stays.
RECORD = Script("""#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], 'origin') ~= ARGV[1] then return end
local size = string.match(redis.call('HGET', KEYS[1], ARGV[2]) or '', '\\n(%d+)\\n')
if tonumber(size or 0) <= tonumber(ARGV[4]) then redis.call('HSET', KEYS[1], ARGV[2], ARGV[3]) end
""")

# KEYS: the live `LedgerKeys`, then the draft's. ARGV: the origin and root expected of each.
SWAP = Script("""#!lua
local origin, root, feeds = unpack(redis.call('HMGET', KEYS[1], 'origin', 'root', 'feeds'))
if origin ~= ARGV[1] or root ~= ARGV[2] then return 0 end
local count = #KEYS / 2
local copy = redis.call('HMGET', KEYS[count + 1], 'origin', 'root')
if copy[1] ~= ARGV[3] or copy[2] ~= ARGV[4] then return 0 end
if copy[1] == origin then
  redis.call('HSET', KEYS[1], 'dated', redis.call('HGET', KEYS[count + 1], 'size'))
  redis.call('UNLINK', KEYS[count + 1])  -- the same tree, so its checkpoints stay good
else
  redis.call('HSET', KEYS[count + 1], 'feeds', feeds)
  redis.call('RENAME', KEYS[count + 1], KEYS[1])
end
for i = 2, count do
  local draft = KEYS[count + i]
  redis.call('UNLINK', KEYS[i])
  if redis.call('EXISTS', draft) == 1 then redis.call('RENAME', draft, KEYS[i]) end
end
return 1
""")


class LedgerKeys(NamedTuple):
    head: str
    entries: str
    games: str  # each game's indexes, by its id
    ratings: str
    ranking: str
    changes: str
    played: str  # when each player of the list last played


class Write(NamedTuple):
    command: str
    key: str
    arguments: Sequence[Argument]


class LedgerDamaged(Unavailable):
    def __init__(self, what: str) -> None:
        super().__init__("LEDGER_DAMAGED", f"The ledger is damaged: {what}.")
        self.what = what


class FeedPositions(NamedTuple):
    """How far the sequencer has read each feed."""

    cursors: tuple[Cursor, ...]
    # Each feed's position when the ledger began, until that is reached. Those games go first.
    backlog: tuple[int, ...]

    @classmethod
    def start(cls, partitions: int) -> Self:
        return cls((Cursor(),) * partitions, (0,) * partitions)

    def serialise(self) -> bytes:
        cursors = [(position, digest.decode()) for position, digest in self.cursors]
        return json.dumps({"cursors": cursors, "backlog": self.backlog}).encode()


class LedgerHead(NamedTuple):
    origin: str  # empty if there is no ledger yet
    size: int
    root: bytes
    feeds: bytes  # a `FeedPositions`, serialised
    signed: str  # the newest checkpoint that was signed from this Redis
    unmatched: str  # a checkpoint that a replica has kept, and that this tree does not extend
    # How many entries were rated pair by pair, with their times. Other stored ratings are outdated.
    dated: int = 0

    @property
    def has_outdated_ratings(self) -> bool:
        return self.dated < self.size

    def positions(self, partitions: int) -> FeedPositions:
        """The sequencer's positions. If they are damaged, it reads from the start again."""
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            fields = json.loads(self.feeds)
            cursors = tuple(Cursor(number, digest.encode()) for number, digest in fields["cursors"])
            if len(cursors) == len(fields["backlog"]) == partitions:
                return FeedPositions(cursors, tuple(fields["backlog"]))
        return FeedPositions.start(partitions)


class LedgerRow(NamedTuple):
    number: int  # the entry's index
    entry: StoredLedgerEntry
    hashes: bytes  # of the subtrees that it completes, by height


class LedgerStore:
    """The live ledger or, with a `suffix`, a draft that is to replace it."""

    def __init__(self, database: Database, suffix: str = "") -> None:
        names = [database.keys.shared(f"{{ledger}}:{name}{suffix}") for name in LedgerKeys._fields]
        self.keys = LedgerKeys(*names)
        self._database = database

    async def head(self) -> LedgerHead:
        try:
            found = await self._database.call("HMGET", self.keys.head, *LedgerHead._fields)
            origin, size, root, feeds, signed, unmatched, dated = (v or b"" for v in found)
            notes = signed.decode(), unmatched.decode()
            return LedgerHead(origin.decode(), int(size or 0), root, feeds, *notes, int(dated or 0))
        except (KeyDamaged, ValueError):
            raise LedgerDamaged("its head is of an unknown form") from None

    async def cursors(self, partition: int) -> list[Cursor]:
        """How far the sequencer has read this feed."""
        positions = (await self.head()).positions(len(self._database.keys.partitions))
        return [positions.cursors[partition]]

    async def begin(self, origin: str, positions: FeedPositions) -> None:
        """Starts an empty ledger, unless there is one."""
        fields = "origin", origin, "size", 0, "root", EMPTY_ROOT, "feeds", positions.serialise()
        nothing = LedgerHead("", 0, b"", b"", "", "")
        await self._commit(nothing, [Write("HSET", self.keys.head, fields)])

    async def append(
        self,
        before: LedgerHead,
        after: LedgerHead,
        rows: Sequence[LedgerRow],
        indexes: dict[str, list[int]],
        ratings: Sequence[Write],
    ) -> bool:
        """False, and nothing is written, if the head is no longer `before`."""
        keys, writes = self.keys, []
        for number, entry, hashes in rows:
            fields = "entry", entry.SerializeToString(), "hashes", hashes
            writes.append(Write("XADD", keys.entries, [stream_id(number), *fields]))
        for game_id, numbers in indexes.items():
            writes.append(Write("HSET", keys.games, [game_id, " ".join(map(str, numbers))]))
        head = "size", after.size, "root", after.root, "feeds", after.feeds
        writes.append(Write("HSET", keys.head, head))
        if rows:
            writes.append(Write("HSET", keys.head, ["dated", after.dated]))
        return await self._commit(before, [*writes, *ratings])

    async def rows(self, start: int, count: int) -> list[LedgerRow]:
        """Up to `count` entries from that index on, whatever gaps they have."""
        query = stream_id(start), "+", "COUNT", count
        return list(map(parse_row, await self._database.call("XRANGE", self.keys.entries, *query)))

    async def range(self, start: int, end: int) -> list[LedgerRow]:
        """Exactly the entries from `start` up to, but without, `end`."""
        rows = await self.rows(start, end - start) if start < end else []
        if [row.number for row in rows] != list(range(start, end)):
            raise LedgerDamaged(f"it lacks an entry from {start} to {end - 1}")
        return rows

    async def indexes(self, game_ids: Sequence[str]) -> dict[str, list[int]]:
        """The indexes of each game's entries. A game has two if it has ended twice."""
        found = await self._database.call("HMGET", self.keys.games, *game_ids) if game_ids else []
        try:
            numbers = [list(map(int, (each or b"").split())) for each in found]
        except ValueError:
            raise LedgerDamaged("its index of games is of an unknown form") from None
        return dict(zip(game_ids, numbers, strict=True))

    async def rows_of(self, game_id: str) -> list[LedgerRow]:
        numbers = (await self.indexes([game_id]))[game_id]
        return [row for number in numbers for row in await self.range(number, number + 1)]

    async def subtree_hashes(self, subtrees: Sequence[Subtree]) -> list[bytes]:
        if not subtrees:
            return []
        places = [part for last, height in subtrees for part in (last + 1, height * HASH_BYTES)]
        data = await self._database.run(SUBTREES, [self.keys.entries], places)
        if len(data) != len(subtrees) * HASH_BYTES:
            raise LedgerDamaged("it lacks an entry")
        return [data[start : start + HASH_BYTES] for start in range(0, len(data), HASH_BYTES)]

    async def span_hashes(self, spans: Sequence[Span]) -> list[bytes]:
        """A proof, in one round trip."""
        parts = [subtrees_of(span) for span in spans]
        hashes = iter(await self.subtree_hashes([each for part in parts for each in part]))
        return [join([next(hashes) for _ in part]) for part in parts]

    async def wait_for_replicas(self, read_at: float) -> None:
        await self._database.confirm(self.keys.head, read_at)

    async def record(self, field: str, origin: str, note: str, size: int) -> None:
        """Tells the other replicas of a checkpoint that is `signed`, or `unmatched`."""
        arguments = origin, field, note, size
        await self._database.run(RECORD, [self.keys.head], arguments, durable=False)

    async def replace_with(self, draft: "LedgerStore", head: LedgerHead, copy: LedgerHead) -> bool:
        """Swaps the draft in. False if this ledger has left `head`, or the draft `copy`."""
        expected = head.origin, head.root, copy.origin, copy.root
        return bool(await self._database.run(SWAP, [*self.keys, *draft.keys], expected))

    async def discard(self) -> None:
        await self._database.call("UNLINK", *self.keys)

    async def _commit(self, expected: LedgerHead, writes: Sequence[Write]) -> bool:
        arguments: list[Argument] = [expected.origin, expected.root, expected.feeds]
        for command, key, own in writes:
            arguments += command, key, len(own), *own
        return bool(await self._database.run(COMMIT, self.keys, arguments))


def random_origin() -> str:
    return f"rapsheet/{secrets.token_hex(16)}"


def stream_id(index: int) -> str:
    return f"{index + 1}-0"


def parse_row(found: Any) -> LedgerRow:
    try:
        name, (_, entry, _, hashes) = found
        return LedgerRow(int(name[:-2]) - 1, StoredLedgerEntry.FromString(entry), hashes)
    except (DecodeError, ValueError):
        raise LedgerDamaged("it has an entry of an unknown form") from None
