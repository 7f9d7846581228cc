"""Players' profiles: the only personal data. Logs hold ids alone, so deleting one breaks none."""

import asyncio
import json
import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rapsheet.domain.text import has_email_address
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.settings import DAY
from rapsheet.service.players.subjects import Subjects, Tombstone
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.keyspace import Keyspace
from rapsheet.v1.game_pb2 import Seat

UNNAMED = "Player"  # a subject's name until a token or UpdatePlayer gives it one
# How long another replica may go on showing a deleted name, or taking its token.
NAMES_AT_ONCE = 1000  # each is a key of a script
CACHE_SECONDS = 2
# A tombstone lasts as long as the subject's tokens were seen to, within these bounds.
SHORTEST_TOMBSTONE, LONGEST_TOMBSTONE = 30 * DAY, 3650 * DAY

# Sets fields of a profile that exists, so that no update brings a deleted player back.
# ARGV: the `tokens` field that is expected, or '*' for any; then fields and their values.
# A full Redis allows it, since signing in to read a game may need it.
UPDATE = Script("""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if ARGV[1] ~= '*' and (redis.call('HGET', KEYS[1], 'tokens') or '') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
return 1
""")
NAMES = Script("""#!lua flags=no-writes
local found = {}
for i, key in ipairs(KEYS) do found[i] = redis.call('HMGET', key, 'name', 'link') end
return found
""")


class TokenHistory(NamedTuple):
    """What is remembered of a subject's tokens. Times are Unix seconds, or 0 if unknown."""

    last_issued: float = 0
    lifetime: float = 0  # the longest
    name_issued: float = 0  # of the newest token that had a name
    name_expires: float = 0
    names: Sequence[str] = ()  # digests of the names in tokens of that time; the last is current


class Profile(NamedTuple):
    """The fields of a profile's hash. A guest has only a name."""

    name: str
    link: str  # the subject's hash
    subject: str = ""  # empty in a profile from release 0.1, until the subject is next seen
    tokens: str = ""  # a `TokenHistory`, as JSON

    @property
    def display_name(self) -> str:
        """Release 0.1 took e-mail addresses from tokens for names. Those are never shown."""
        return UNNAMED if self.link and has_email_address(self.name) else self.name

    @property
    def history(self) -> TokenHistory:
        stored = json.loads(self.tokens or "{}")
        return TokenHistory(**{k: v for k, v in stored.items() if k in TokenHistory._fields})


def _profile(fields: list[bytes | None]) -> Profile | None:
    return None if fields[0] is None else Profile(*[(f or b"").decode() for f in fields])


class Profiles:
    def __init__(self, database: Database, keys: Keyspace, clock: Clock) -> None:
        self._clock = clock
        self.subjects = Subjects(database, keys)
        self._database = database
        self._keys = keys
        self._names: dict[str, str | None] = {}
        self._reading: dict[str, asyncio.Event] = {}
        self._forget_at = 0.0

    async def create_guest(self, player_id: str, name: str, token_expires: int) -> None:
        fields = "name", name, "expires", token_expires
        await self._database.call("HSET", self._key(player_id), *fields)

    async def read(self, player_id: str) -> Profile | None:
        """The profile as Redis has it now; None if there is no such player."""
        return _profile(await self._database.call("HMGET", self._key(player_id), *Profile._fields))

    async def name_of(self, player_id: str) -> str | None:
        """The display name, cached for `CACHE_SECONDS`; None if there is no such player."""
        self._expire_names()
        if player_id in self._reading:  # a game's watchers all ask at the same time
            await self._reading[player_id].wait()
        if player_id in self._names:
            return self._names[player_id]
        done = self._reading.setdefault(player_id, asyncio.Event())
        try:
            profile = await self.read(player_id)
        finally:
            self._reading.pop(player_id, done).set()
        return self._names.setdefault(player_id, profile.display_name if profile else None)

    async def preload_names(self, player_ids: set[str]) -> None:
        """Fills `name_of`'s cache with one command for each partition, not one for each player."""
        self._expire_names()
        by_partition: dict[int, list[str]] = {}
        for player_id in player_ids.difference(self._names):
            by_partition.setdefault(self._keys.partition_of(player_id), []).append(player_id)
        parts = [
            ids[start : start + NAMES_AT_ONCE]
            for ids in by_partition.values()
            for start in range(0, len(ids), NAMES_AT_ONCE)
        ]
        await asyncio.gather(*map(self._read_names, parts))

    async def fill_subjects(self, seats: Iterable[Seat]) -> None:
        """Sets `subject` where the profile has one. Call it only for what an admin is sent."""
        held = [seat for seat in seats if seat.player_id]
        ids = list({seat.player_id for seat in held})
        found = dict(zip(ids, await asyncio.gather(*map(self.read, ids)), strict=True))
        for seat in held:
            if profile := found[seat.player_id]:
                seat.subject = profile.subject

    async def rename(self, player_id: str, name: str) -> bool:
        """False if there is no such player."""
        return await self._update(player_id, "*", name=name)

    async def register(
        self, link: str, subject: str, new_id: str, issued: float | None = None
    ) -> str | None:
        """The subject's player id, which is `new_id` if it had none.

        For a sign-in, give the token's `issued` time, or 0 if it has none. The result is then None
        if the subject was erased since.
        """
        subject = subject.encode(errors="replace").decode()
        while True:
            # In this order, an erasure between the two reads is seen.
            player_id = await self.subjects.player_id(link)
            if tombstone := await self.subjects.tombstone(link):
                if tombstone.deleting:  # the server that began to delete them has not finished
                    await self._drop(tombstone.deleting, link)
                if issued is not None and tombstone.refuses(issued, self._clock.now() / 1000):
                    return None
            if player_id := player_id or await self._create_linked(
                link, subject, new_id, tombstone
            ):
                if (profile := await self.read(player_id)) is None:  # a restore has left it out
                    await self.subjects.unlink(link, player_id)
                    continue
                if issued is None or not profile.tokens:  # an unconfirmed attempt may have made it
                    await self.subjects.wait_for_replicas(link)
                if not profile.subject:
                    await self._update(player_id, "*", subject=subject)
                return player_id

    async def note_token(
        self, player_id: str, change: Callable[[TokenHistory], tuple[TokenHistory, str | None]]
    ) -> None:
        """Stores the history and the new name, if any, that `change` makes of the old history."""
        while profile := await self.read(player_id):
            history, name = change(profile.history)
            tokens = json.dumps(history._asdict())
            renamed = {} if name is None else {"name": name}
            if tokens == profile.tokens or await self._update(
                player_id, profile.tokens, tokens=tokens, **renamed
            ):
                return

    async def delete(self, player_id: str) -> None:
        profile = await self.read(player_id)
        if profile and profile.link:
            history, now = profile.history, self._clock.now() // 1000
            lifetime = min(math.ceil(history.lifetime) or SHORTEST_TOMBSTONE, LONGEST_TOMBSTONE)
            erased_at = max(now, int(history.last_issued))  # the issuer's clock may be ahead
            tombstone = Tombstone(erased_at, erased_at + lifetime, player_id)
            await self.subjects.erase(profile.link, tombstone, max(lifetime, SHORTEST_TOMBSTONE))
        await self._drop(player_id, profile.link if profile else "")

    def _expire_names(self) -> None:
        if time.monotonic() > self._forget_at:
            self._names, self._forget_at = {}, time.monotonic() + CACHE_SECONDS

    async def _read_names(self, player_ids: list[str]) -> None:
        found = await self._database.run(NAMES, list(map(self._key, player_ids)))
        for player_id, profile in zip(player_ids, map(_profile, found), strict=True):
            self._names.setdefault(player_id, profile.display_name if profile else None)

    async def _create_linked(
        self, link: str, subject: str, new_id: str, seen: Tombstone | None
    ) -> str | None:
        """Makes the profile first, since it may be on another node, and drops it if unused."""
        key, fields = self._key(new_id), ("name", UNNAMED, "link", link, "subject", subject)
        await self._database.call("HSET", key, *fields)
        if (player_id := await self.subjects.link(link, new_id, seen)) != new_id:
            await self._database.call("DEL", key)
        return player_id

    async def _update(self, player_id: str, expected_tokens: str, **fields: str) -> bool:
        arguments = [expected_tokens, *[part for field in fields.items() for part in field]]
        done = await self._database.run(UPDATE, [self._key(player_id)], arguments)
        self._names.pop(player_id, None)
        return bool(done)

    async def _drop(self, player_id: str, link: str) -> None:
        hosting = self._keys.of("hosting", player_id)
        await self._database.call("DEL", self._key(player_id), hosting)
        self._names[player_id] = None
        if link:
            await self.subjects.finish_erasing(link)

    def _key(self, player_id: str) -> str:
        return self._keys.of("player", player_id)
