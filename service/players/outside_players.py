"""Maps an outside issuer's subjects to players, follows their names, and keeps them erased."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from rapsheet.domain.refusal import NotNow, Unauthenticated
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.locales import text
from rapsheet.service.players.claims import seconds
from rapsheet.service.players.display_names import DisplayNames
from rapsheet.service.players.profiles import Profiles, TokenHistory
from rapsheet.service.players.subjects import subject_hash


class OutsidePlayers:
    def __init__(
        self,
        settings: CoreSettings,
        profiles: Profiles,
        names: DisplayNames,
        clock: Clock,
        randomness: Randomness,
    ) -> None:
        self._clock = clock
        self._randomness = randomness
        self._issuer = settings.issuer
        self._name_claims = [each.strip() for each in settings.issuer_name_claim.split(",")]
        self._profiles = profiles
        self._names = names

    async def find(self, subject: str) -> str | None:
        """The subject's player id, if it has one."""
        return await self._profiles.subjects.player_id(self._link(subject))

    async def register(self, subject: str, new_id: str) -> str:
        """The subject's player id. If it has none, it gets `new_id`."""
        player_id = await self._profiles.register(self._link(subject), subject, new_id)
        assert player_id is not None
        return player_id

    async def sign_in(self, claims: Mapping[str, Any]) -> str:
        """The player id for a verified token. The first creates the player; later ones rename."""
        subject, issued = claims["sub"], seconds(claims, "iat")
        expires, link = seconds(claims, "exp") or 0, self._link(subject)
        new_id = self._randomness.new_id()
        player_id = await self._profiles.register(link, subject, new_id, issued or 0)
        if player_id is None:
            raise Unauthenticated("PLAYER_DELETED", text("This player is deleted; sign in again."))
        name = self._names.from_claims(claims, self._name_claims)
        lifetime = expires - (issued or self._clock.now() / 1000)
        await self._profiles.note_token(
            player_id, lambda history: _after_token(history, issued, expires, lifetime, name)
        )
        return player_id

    def _link(self, subject: str) -> str:
        if not self._issuer:
            message = "This server has no --issuer, and so no subjects; name players by player_id."
            raise NotNow("NO_ISSUER", message)
        return subject_hash(self._issuer, subject)


def _after_token(
    history: TokenHistory, issued: float | None, expires: float, lifetime: float, name: str | None
) -> tuple[TokenHistory, str | None]:
    """The history with one more token, and the player's new name if that token changes it."""
    history = history._replace(
        last_issued=max(history.last_issued, issued or 0),
        lifetime=max(history.lifetime, lifetime),
    )
    if name is None:
        return history, None
    if issued and history.name_issued:
        age = history.name_issued - issued
    else:
        age = history.name_expires - expires
    digest = sha256(name.encode()).hexdigest()[:8]
    # Tokens of one second have no order, so among them a name that was replaced never returns.
    if age > 0 or (age == 0 and digest in history.names):
        return history, None
    changed = history.names[-1:] != [digest]
    names = [*history.names, digest] if age == 0 else [digest]
    history = history._replace(name_issued=issued or 0, name_expires=expires, names=names)
    return history, name if changed else None
