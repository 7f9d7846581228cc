"""Transfer and recovery codes, which let a player into their account on another device.

Only hashes are stored. The profile lists the codes that are valid, and a key that is named after a
code's hash leads to the profile. A code has too many bits to be found from its hash.
"""

import json
import re
import secrets
import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import unquote

from rapsheet.domain.chain import frame
from rapsheet.domain.refusal import Exhausted, NotFound
from rapsheet.service.core.clock import Clock
from rapsheet.service.locales import text
from rapsheet.service.players.profiles import Profile, Profiles
from rapsheet.service.players.tokens import Identity, check_standing
from rapsheet.service.redis.database import Database, Script

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # they spell no word, and are not taken for digits
TRANSFER_LETTERS, RECOVERY_LETTERS = 16, 32  # 69 and 138 bits
TRANSFER_MILLIS = 600_000
OPEN_TRANSFERS = 10  # of one player; a further one ends the oldest
WRONG_TRIES, TRIES_MILLIS = 10, 600_000  # of one caller
# A code in what was pasted with it, such as a link or a message. Anything may part its letters.
CODE = re.compile(
    "|".join(
        rf"(?<![A-Z])[{LETTERS}](?:[\W_]*[{LETTERS}]){{{length - 1}}}(?![A-Z])"
        for length in (RECOVERY_LETTERS, TRANSFER_LETTERS)
    )
)

# Counts a try before it is made, so that tries at the same time gain nothing. ARGV: now, the
# period, the limit. Returns the milliseconds to wait, or 0.
COUNT_TRY = Script("""#!lua flags=allow-oom
local left = (tonumber(redis.call('HGET', KEYS[1], 'until')) or 0) - ARGV[1]
if left <= 0 then
  redis.call('HSET', KEYS[1], 'until', string.format('%d', ARGV[1] + ARGV[2]), 'tries', 0)
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
end
if tonumber(redis.call('HGET', KEYS[1], 'tries')) >= tonumber(ARGV[3]) then return left end
redis.call('HINCRBY', KEYS[1], 'tries', 1)
return 0
""")
REFUND_TRY = Script("""#!lua flags=allow-oom
if (tonumber(redis.call('HGET', KEYS[1], 'tries')) or 0) > 0 then
  redis.call('HINCRBY', KEYS[1], 'tries', -1)
end
""")


class Transfer(NamedTuple):
    digest: str
    expires: int  # in Unix milliseconds
    token_until: int  # in Unix seconds, if its token may last no longer than its maker's; else 0


class Opened(NamedTuple):
    """The account that a code opens."""

    player_id: str
    profile: Profile
    token_until: int = 0


@dataclass(eq=False)
class Codes:
    _database: Database
    _profiles: Profiles
    _clock: Clock

    async def create_transfer(
        self, player_id: str, caller: Identity, token_until: int
    ) -> tuple[str, int] | None:
        """The code, and when it expires in Unix milliseconds. None if there is no such player."""
        code, expires = _new_code(TRANSFER_LETTERS), self._clock.now() + TRANSFER_MILLIS
        new = Transfer(_digest(code), min(expires, token_until * 1000 or expires), token_until)
        while profile := await self._read(player_id, caller):
            await self._database.call(
                "SET", self._key("transfer", new.digest), player_id, "PX", TRANSFER_MILLIS
            )
            listed = [*self.open_transfers(profile), new]
            kept = _stored(listed[-OPEN_TRANSFERS:])
            if await self._profiles.swap(player_id, profile, transfers=kept):
                for oldest in listed[:-OPEN_TRANSFERS]:
                    await self._database.call("DEL", self._key("transfer", oldest.digest))
                return code, new.expires
        return None

    async def create_recovery(self, caller: Identity) -> str | None:
        """Replaces the caller's recovery code. None if there is no such player."""
        code, player_id = _new_code(RECOVERY_LETTERS), caller.player_id
        while profile := await self._read(player_id, caller):
            await self._database.call("SET", self._key("recovery", _digest(code)), player_id)
            if await self._profiles.swap(player_id, profile, recovery=_digest(code)):
                if profile.recovery:
                    await self._database.call("DEL", self._key("recovery", profile.recovery))
                return code
            await self._database.call("DEL", self._key("recovery", _digest(code)))
        return None

    async def redeem(self, typed: str, caller: str, preview: bool) -> Opened:
        """Uses a transfer code up, unless it is a `preview`. Wrong tries count against `caller`.

        A recovery code works even when the caller has no tries left: it cannot be guessed, and
        those who share an address must not be able to keep each other out for good.
        """
        digest, tries = _digest(typed), self._key("tries", caller)
        if opened := await self._recover(digest):
            return opened
        limits = self._clock.now(), TRIES_MILLIS, WRONG_TRIES
        if wait := await self._database.run(COUNT_TRY, [tries], limits, durable=False):
            message = text(
                "Too many wrong codes; try again in {minutes} min.", minutes=-(-wait // 60_000)
            )
            raise Exhausted("TOO_MANY_TRIES", message, retry_after_millis=wait)
        if opened := await self._transfer(digest, preview):
            await self._database.run(REFUND_TRY, [tries], durable=False)
            return opened
        message = text("That code is mistyped, used or expired; check it, or make a new one.")
        raise NotFound("CODE_NOT_FOUND", message)

    def open_transfers(self, profile: Profile) -> list[Transfer]:
        listed = [Transfer(*each) for each in json.loads(profile.transfers or "[]")]
        return [each for each in listed if each.expires > self._clock.now()]

    async def _recover(self, digest: str) -> Opened | None:
        opened = await self._follow("recovery", digest)
        return opened if opened and opened.profile.recovery == digest else None

    async def _transfer(self, digest: str, preview: bool) -> Opened | None:
        """Of those who redeem a code at once, only one can take it off the profile's list."""
        while opened := await self._follow("transfer", digest):
            listed = {each.digest: each for each in self.open_transfers(opened.profile)}
            if (found := listed.pop(digest, None)) is None:
                break
            rest = _stored([*listed.values()])
            if preview:
                return opened
            if await self._profiles.swap(opened.player_id, opened.profile, transfers=rest):
                await self._database.call("DEL", self._key("transfer", digest), durable=False)
                return opened._replace(token_until=found.token_until)
        return None

    async def _follow(self, kind: str, digest: str) -> Opened | None:
        if player_id := await self._database.call("GET", self._key(kind, digest)):
            profile = await self._profiles.read(player_id.decode())
            return Opened(player_id.decode(), profile) if profile else None
        return None

    async def _read(self, player_id: str, caller: Identity) -> Profile | None:
        """Refuses a token that has only just been ended, or its code would outlive the sign-out."""
        profile = await self._profiles.read(player_id)
        if not caller.admin:
            check_standing(caller, profile.standing if profile else None)
        return profile

    def _key(self, kind: str, digest: str) -> str:
        return self._database.keys.of(kind, digest)


def _new_code(length: int) -> str:
    groups = ("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(length // 4))
    return "-".join(groups)


def _digest(typed: str) -> str:
    """Of the code's letters alone, in whatever case and width they were typed."""
    found = CODE.search(unicodedata.normalize("NFKC", unquote(typed)).upper())
    code = "".join(filter(str.isalpha, found[0])).lower() if found else ""
    return sha256(frame(b"code", code.encode())).hexdigest()


def _stored(transfers: list[Transfer]) -> str:
    return json.dumps(transfers) if transfers else ""
