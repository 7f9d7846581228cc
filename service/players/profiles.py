"""Players' profiles. They and their subjects' links are the only personal data.

Logs hold ids alone, so deleting a profile breaks none.
"""

import asyncio
import json
import math
from collections.abc import Callable, Iterable, Sequence
from time import monotonic
from typing import NamedTuple

from rapsheet.service.core.clock import Clock
from rapsheet.service.core.settings import DAY
from rapsheet.service.players import name_index
from rapsheet.service.players.ban import Ban
from rapsheet.service.players.standings import Standing, Standings
from rapsheet.service.players.subjects import Subjects, Tombstone
from rapsheet.service.players.visible_text import has_email_address
from rapsheet.service.redis.database import Database, Script
from rapsheet.v1.game_pb2 import Seat

UNNAMED = "Player"  # a subject's name until a token or UpdatePlayer gives it one
# A tombstone is kept for the longest lifetime seen in the subject's tokens, within these bounds.
SHORTEST_TOMBSTONE, LONGEST_TOMBSTONE = 30 * DAY, 3650 * DAY

# Sets fields of a profile that exists, so that no update brings a deleted player back.
# ARGV: the `tokens` and the `name_held` that are expected, or '*' for any; then fields and values.
# A full Redis allows it, since signing in to read a game may need it.
UPDATE = Script(f"""#!lua flags=allow-oom{name_index.LUA}
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if ARGV[1] ~= '*' and (redis.call('HGET', KEYS[1], 'tokens') or '') ~= ARGV[1] then return 0 end
if ARGV[2] ~= '*' and (redis.call('HGET', KEYS[1], 'name_held') or '') ~= ARGV[2] then return 0 end
unindex()
redis.call('HSET', KEYS[1], unpack(ARGV, 3))
index()
return 1
""")
CREATE = Script(f"#!lua{name_index.LUA}redis.call('HSET', KEYS[1], unpack(ARGV)) index()")
DROP = Script(f"""#!lua flags=allow-oom{name_index.LUA}
unindex()
return redis.call('DEL', KEYS[1], KEYS[2])
""")
# ARGV: for each field, its name, the value that it must have, and its new value.
SWAP = Script("""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
for i = 1, #ARGV, 3 do
  if (redis.call('HGET', KEYS[1], ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end
for i = 1, #ARGV, 3 do
  if ARGV[i + 2] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
  else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 2]) end
end
return 1
""")


class TokenHistory(NamedTuple):
    """What is remembered of a subject's tokens. Times are Unix seconds, or 0 if unknown."""

    last_issued: float = 0
    lifetime: float = 0  # the longest
    name_issued: float = 0  # of the newest token that had a name
    name_expires: float = 0
    names: Sequence[str] = ()  # digests of the names in tokens of that time; the last is current


class Profile(NamedTuple):
    """The fields of a profile's hash. A new guest has only a name."""

    name: str
    link: str  # the subject's hash
    subject: str = ""  # the oldest stored profiles lack it, until the subject is next seen
    tokens: str = ""  # a `TokenHistory`, as JSON
    signed_out_at: str = ""  # in Unix milliseconds
    sign_out: str = ""  # the hash of that sign-out's command id
    recovery: str = ""  # the hash of the recovery code
    transfers: str = ""  # a list of `codes.Transfer`, as JSON
    words: str = ""  # the name as `name_index` has it
    name_held: str = ""  # not empty while a name that an admin has set holds
    ban: str = ""  # a `Ban`, as JSON

    @property
    def standing(self) -> Standing:
        return Standing(self.display_name, int(self.signed_out_at or 0), Ban.parse(self.ban))

    @property
    def display_name(self) -> str:
        """A stored name may be an e-mail address that was taken from a token. It is never shown."""
        return UNNAMED if self.link and has_email_address(self.name) else self.name

    @property
    def history(self) -> TokenHistory:
        stored = json.loads(self.tokens or "{}")
        return TokenHistory(**{k: v for k, v in stored.items() if k in TokenHistory._fields})


class Profiles:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._clock = clock
        self.subjects = Subjects(database)
        self._database = database
        self._keys = database.keys
        self.standings = Standings(database, self._read_standing)

    async def create_guest(self, player_id: str, name: str, token_expires: int) -> None:
        await self._create(player_id, name, "expires", token_expires)

    async def read(self, player_id: str) -> Profile | None:
        """The profile as Redis has it now; None if there is no such player."""
        fields = await self._database.call("HMGET", self._key(player_id), *Profile._fields)
        return None if fields[0] is None else Profile(*[(f or b"").decode() for f in fields])

    async def name_of(self, player_id: str) -> str | None:
        """The cached display name; None if there is no such player."""
        standing = await self.standings.of(player_id)
        return standing.name if standing else None

    async def fill_for_admin(self, seats: Iterable[Seat]) -> None:
        """Sets each seat's name and `subject`, which only an admin may see, as they are now."""
        held = [seat for seat in seats if seat.player_id]
        ids = list({seat.player_id for seat in held})
        found = dict(zip(ids, await asyncio.gather(*map(self.read, ids)), strict=True))
        for seat in held:
            profile = found[seat.player_id]
            seat.display_name = profile.display_name if profile else ""
            seat.subject = profile.subject if profile else ""

    async def rename(self, player_id: str, name: str) -> bool:
        """False if there is no such player, or their name is held."""
        return await self._update(player_id, if_held="", **_named(name))

    async def hold_name(self, player_id: str, name: str) -> bool:
        """Renames the player until `release_name`. False if there is no such player."""
        return await self._update(player_id, name_held="1", **_named(name))

    async def release_name(self, player_id: str) -> None:
        """A player who is named by their sign-in gets the name in their next token."""
        while (profile := await self.read(player_id)) and profile.name_held:
            tokens = profile.tokens
            if profile.history.names:  # no name has this digest, so any counts as a change
                tokens = json.dumps(profile.history._replace(names=[""])._asdict())
            await self._update(player_id, profile.tokens, name_held="", tokens=tokens)

    async def set_ban(self, player_id: str, ban: Ban | None) -> None:
        await self._update(player_id, ban=ban.serialise() if ban else "")

    async def swap(self, player_id: str, seen: Profile, **fields: str) -> bool:
        """Sets fields, unless one has changed since `seen`, or the player has signed out since."""
        fields = {"signed_out_at": seen.signed_out_at} | fields
        arguments = [part for k, new in fields.items() for part in (k, getattr(seen, k), new)]
        return bool(await self._database.run(SWAP, [self._key(player_id)], arguments))

    async def drop_code_keys(self, profile: Profile) -> None:
        """Deletes the keys that lead from the profile's codes to the player."""
        for digest, *_ in json.loads(profile.transfers or "[]"):
            await self._database.call("DEL", self._keys.of("transfer", digest))
        if profile.recovery:
            await self._database.call("DEL", self._keys.of("recovery", profile.recovery))

    async def register(
        self, link: str, subject: str, new_id: str, issued: float | None = None
    ) -> str | None:
        """The subject's player id, which is `new_id` if it had none.

        For a sign-in, give the token's `issued` time, or 0 if it has none. The result is then None
        if the subject was erased since.
        """
        subject = subject.encode(errors="replace").decode()
        while True:
            read_at = monotonic()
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
                profile = await self.read(player_id)
                # A restore has left it out, or its guest has been linked to another subject.
                if profile is None or profile.link not in ("", link):
                    await self.subjects.unlink(link, player_id)
                    continue
                if not profile.link:  # a guest who is being linked
                    await self.swap(player_id, profile, link=link)
                    continue
                if issued is None or not profile.tokens:  # an unconfirmed attempt may have made it
                    await self.subjects.wait_for_replicas(link, read_at)
                if not profile.subject:
                    await self._update(player_id, subject=subject)
                return player_id

    async def note_token(
        self, player_id: str, change: Callable[[TokenHistory], tuple[TokenHistory, str | None]]
    ) -> TokenHistory:
        """Stores the history and the new name, if any, that `change` makes of the old history."""
        while profile := await self.read(player_id):
            history, name = change(profile.history)
            tokens = json.dumps(history._asdict())
            renamed = {} if name is None or profile.name_held else _named(name)
            if tokens == profile.tokens or await self._update(
                player_id, profile.tokens, profile.name_held, tokens=tokens, **renamed
            ):
                return history
        return TokenHistory()

    async def delete(self, player_id: str) -> None:
        profile = await self.read(player_id)
        if profile:
            await self.drop_code_keys(profile)
        if profile and profile.link:
            history, now = profile.history, self._clock.now() // 1000
            lifetime = min(math.ceil(history.lifetime) or SHORTEST_TOMBSTONE, LONGEST_TOMBSTONE)
            erased_at = max(now, int(history.last_issued))  # the issuer's clock may be ahead
            tombstone = Tombstone(erased_at, erased_at + lifetime, player_id)
            await self.subjects.erase(profile.link, tombstone, max(lifetime, SHORTEST_TOMBSTONE))
        await self._drop(player_id, profile.link if profile else "")

    async def _read_standing(self, player_id: str) -> Standing | None:
        profile = await self.read(player_id)
        return profile.standing if profile else None

    async def _create_linked(
        self, link: str, subject: str, new_id: str, seen: Tombstone | None
    ) -> str | None:
        """Creates the profile and then the link, which may be on another node. None if erased."""
        banned = ("ban", ban.serialise()) if (ban := await self.subjects.ban(link)) else ()
        await self._create(new_id, UNNAMED, "link", link, "subject", subject, *banned)
        if (player_id := await self.subjects.link(link, new_id, seen)) != new_id:
            await self._database.run(DROP, name_index.script_keys(self._keys, new_id))
        return player_id

    async def _create(self, player_id: str, name: str, *more: str | int) -> None:
        await self._database.run(
            CREATE, name_index.script_keys(self._keys, player_id), [*_flat(_named(name)), *more]
        )

    async def _update(
        self, player_id: str, if_tokens: str = "*", if_held: str = "*", **fields: str
    ) -> bool:
        arguments = [if_tokens, if_held, *_flat(fields)]
        done = await self._database.run(
            UPDATE, name_index.script_keys(self._keys, player_id), arguments
        )
        if done and ("name" in fields or "ban" in fields):
            await self.standings.announce(player_id)
        return bool(done)

    async def _drop(self, player_id: str, link: str) -> None:
        await self._database.run(DROP, name_index.script_keys(self._keys, player_id))
        await self.standings.announce(player_id)
        if link:
            await self.subjects.finish_erasing(link)

    def _key(self, player_id: str) -> str:
        return self._keys.of("player", player_id)


def _named(name: str) -> dict[str, str]:
    return {"name": name, "words": name_index.words_of(name)}


def _flat(fields: dict[str, str]) -> list[str]:
    return [part for field in fields.items() for part in field]
