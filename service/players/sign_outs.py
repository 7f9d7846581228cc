"""Signs a player out everywhere, by a cut-off time in their profile.

It ends their codes too, since whoever had a token could have made one.
"""

from dataclasses import dataclass
from hashlib import sha256

from rapsheet.domain.chain import frame
from rapsheet.service.core.clock import Clock
from rapsheet.service.players.profiles import Profile, Profiles
from rapsheet.service.players.tokens import Identity, check_standing

# How long a sign-out can be repeated with the token that it has ended. Without that, a lost answer
# would cost a guest their account.
RETRY_MILLIS = 300_000


@dataclass(eq=False)
class SignOuts:
    _profiles: Profiles
    _clock: Clock

    async def sign_out(self, player_id: str, caller: Identity, command_id: str) -> int | None:
        """The cut-off, in Unix milliseconds. None if there is no such player."""
        named = frame(str(caller.issued).encode(), command_id.encode())
        command = sha256(named).hexdigest()[:32] if command_id and not caller.admin else ""
        while profile := await self._profiles.read(player_id):
            cut_off, now = profile.standing.signed_out_at, self._clock.now()
            if not (command and command == profile.sign_out and now < cut_off + RETRY_MILLIS):
                if not caller.admin:
                    check_standing(caller, profile.standing)
                # An issuer's clock may be ahead of ours.
                cut_off = max(now, cut_off, int(profile.history.last_issued * 1000)) + 1
                if not await self._cut_off(player_id, profile, cut_off, command):
                    continue
            await self._profiles.standings.announce(player_id)
            return cut_off
        return None

    async def _cut_off(self, player_id: str, profile: Profile, at: int, command: str) -> bool:
        if done := await self._profiles.swap(
            player_id, profile, signed_out_at=str(at), sign_out=command, recovery="", transfers=""
        ):
            await self._profiles.drop_code_keys(profile)
        return done
