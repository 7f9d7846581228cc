"""What is stored for an outside issuer's subject: its link to a player, its erasure and its ban."""

from hashlib import sha256
from typing import NamedTuple

from rapsheet.domain.chain import frame
from rapsheet.service.players.ban import Ban
from rapsheet.service.redis.database import Database, Script

# KEYS: the link, its tombstone. ARGV: the player id, and the erasure that the caller has seen.
LINK = Script("""#!lua
if (redis.call('HGET', KEYS[2], 'erased_at') or '') ~= ARGV[2] then return false end
return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]
""")

# KEYS: the link, its tombstone. ARGV: the player id, erased_at, undated_until, seconds to keep.
ERASE = Script("""#!lua flags=allow-oom
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[2], 'erased_at', ARGV[2], 'undated_until', ARGV[3], 'deleting', ARGV[1])
redis.call('EXPIRE', KEYS[2], math.max(tonumber(ARGV[4]), redis.call('TTL', KEYS[2])))
""")
UNLINK = Script("""#!lua
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")
SET = Script("#!lua flags=allow-oom\nredis.call('SET', KEYS[1], unpack(ARGV))")


class Tombstone(NamedTuple):
    """What is kept of an erasure, in Unix seconds."""

    erased_at: int  # tokens issued up to then are refused
    undated_until: int  # tokens without `iat` are refused until then
    deleting: str  # the player's id, until their profile is gone

    def refuses(self, issued: float, now: float) -> bool:
        return issued < self.erased_at + 1 if issued else now < self.undated_until


def subject_hash(issuer: str, subject: str) -> str:
    return sha256(frame(issuer.encode(), subject.encode(errors="replace"))).hexdigest()


class Subjects:
    """Each method takes a `link`, which is a `subject_hash`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._keys = database.keys

    async def player_id(self, link: str) -> str | None:
        found = await self._database.call("GET", self._names(link)[0])
        return None if found is None else str(found.decode())

    async def wait_for_replicas(self, link: str, read_at: float) -> None:
        await self._database.confirm(self._names(link)[0], read_at)

    async def tombstone(self, link: str) -> Tombstone | None:
        key = self._names(link)[1]
        erased_at, until, deleting = await self._database.call("HMGET", key, *Tombstone._fields)
        if erased_at is None:
            return None
        return Tombstone(int(erased_at), int(until), (deleting or b"").decode())

    async def link(self, link: str, player_id: str, seen: Tombstone | None) -> str | None:
        """The id that the subject has now. None if it was erased since `seen` was read."""
        arguments = player_id, str(seen.erased_at) if seen else ""
        found = await self._database.run(LINK, self._names(link), arguments)
        return None if found is None else str(found.decode())

    async def erase(self, link: str, tombstone: Tombstone, keep_seconds: int) -> None:
        """Replaces the link by a tombstone, if it leads to the player who is being deleted."""
        erased_at, undated_until, player_id = tombstone
        arguments = player_id, erased_at, undated_until, keep_seconds
        await self._database.run(ERASE, self._names(link), arguments)

    async def unlink(self, link: str, player_id: str) -> None:
        await self._database.run(UNLINK, self._names(link), [player_id])

    async def finish_erasing(self, link: str) -> None:
        await self._database.call("HDEL", self._names(link)[1], "deleting")

    async def ban(self, link: str) -> Ban | None:
        return Ban.parse(await self._database.call("GET", self._keys.of("ban", link)))

    async def set_ban(self, link: str, ban: Ban | None) -> None:
        """No erasure removes it. It expires with the ban."""
        key = self._keys.of("ban", link)
        if ban is None:
            await self._database.call("DEL", key)
        else:
            expiry = ("PX", ban.until - ban.since) if ban.until else ()
            await self._database.run(SET, [key], [ban.serialise(), *expiry])

    def _names(self, link: str) -> tuple[str, str]:
        """The keys of the link and its tombstone. The second is a hash of the first, cut short."""
        digest = sha256(frame(b"erased", link.encode())).hexdigest()[:16]
        tombstone = self._keys.within(self._keys.partition_of(link), f"erased:{digest}")
        return self._keys.of("subject", link), tombstone
