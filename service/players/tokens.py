"""Mints and checks bearer tokens: a guest's, an admin's, or one from an outside issuer."""

import math
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import Any

import jwt
from cachetools import FIFOCache
from msgspec import Struct
from msgspec.structs import replace

from rapsheet.domain.refusal import NotNow, Unauthenticated
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.telemetry import log, may_log
from rapsheet.service.locales import text
from rapsheet.service.players.ban import Ban, in_force
from rapsheet.service.players.issuer import OutsideIssuer, OutsidePlayers, bad_issuer_token, decode
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.players.standings import Standing

OUR_ISSUER = "rapsheet"
SCOPED_ISSUER = "rapsheet/scoped"  # not minted, but admin tokens with it may still be in use
OUR_ALGORITHM = "HS256"
ADMIN_SUBJECT = "admin"
MAX_TOKEN_LENGTH = 16 * 1024
CHECKED_TOKENS = 20_000
BEARER = re.compile(r"\s*(?:bearer\s+)+", re.IGNORECASE)  # a pasted token may bring a second


class Scope(StrEnum):
    """What an admin token may do."""

    READ = "read"  # every admin token has this one
    ARRANGE = "arrange"
    MODERATE = "moderate"


class Identity(Struct, frozen=True):
    player_id: str = ""
    admin: bool = False
    renewable: bool = False  # by RefreshToken
    expires: float = math.inf
    name: str = ""  # an admin's, for the log
    scopes: frozenset[str] = frozenset()
    issued: int = 0  # in Unix milliseconds, or earlier; a later sign-out ends the token


ANONYMOUS = Identity()


def mint(
    keys: dict[str, bytes],
    subject: str,
    lifetime: float,
    *,
    name: str = "",
    scopes: Collection[Scope] = (),
    clock: Clock | None = None,
    issued: int = 0,
    until: int = 0,
) -> tuple[str, int]:
    """A token, and when it expires in Unix seconds. An admin's without `scopes` has them all.

    With `until`, in Unix seconds, it expires by then and cannot be renewed.
    """
    signing_id, key = next(iter(keys.items()))
    expires = math.ceil((clock or Clock()).now() / 1000 + lifetime)
    expires = min(expires, until or expires)
    claims = {"iss": OUR_ISSUER, "sub": subject, "exp": expires}
    if issued:
        claims["since"] = issued
    if until:
        claims["final"] = True
    if name:
        claims["name"] = name
    if scopes:
        claims["scope"] = " ".join(sorted(scopes))
    return jwt.encode(claims, key, OUR_ALGORITHM, headers={"kid": signing_id}), expires


@dataclass(eq=False)
class Authenticator:
    _settings: CoreSettings
    _keys: dict[str, bytes]
    _profiles: Profiles
    _outside_players: OutsidePlayers
    _clock: Clock

    def __post_init__(self) -> None:
        self._guest_lifetime = self._settings.token_lifetime
        self._issuer = OutsideIssuer(self._settings, self._clock) if self._settings.issuer else None
        self._checked: FIFOCache[bytes, Identity] = FIFOCache(CHECKED_TOKENS)

    def guest_token(self, player_id: str, issued: int = 0, until: int = 0) -> tuple[str, int]:
        """`issued` is the player's last sign-out, or that of the token which this one replaces."""
        lifetime = self._guest_lifetime
        return mint(self._keys, player_id, lifetime, clock=self._clock, issued=issued, until=until)

    def limit_of(self, identity: Identity) -> int:
        """The `until` of any token that this caller obtains, or 0 for none.

        An issuer decides how long its users stay signed in, so its token buys no more time.
        """
        return 0 if identity.renewable or identity.admin else int(identity.expires)

    async def issuer_claims(self, typed: str) -> dict[str, Any]:
        """Verifies an outside issuer's token that comes in a request, and not as its header."""
        if self._issuer is None:
            raise NotNow("NO_ISSUER", text("This server has no sign-in to link to."))
        try:
            return await self._issuer.verify(_bearer_token(f"Bearer {typed}"))
        except (jwt.PyJWTError, RecursionError, UnicodeError) as error:
            _log_refused(error)
            raise bad_issuer_token() from None

    async def identify(
        self, authorization: str | None, signing_out: bool = False, writing: bool = False
    ) -> Identity:
        """The caller that an `authorization` header names. Checked tokens are cached.

        A call that is `signing_out` checks the standing itself, since its retry has an ended token.
        """
        if authorization is None:
            return ANONYMOUS
        digest = blake2b(authorization.encode(errors="replace")).digest()  # a token may be large
        if (identity := self._checked.get(digest)) is None:
            identity = self._checked[digest] = await self._verify(authorization)
        await self.confirm(
            replace(identity, issued=sys.maxsize) if signing_out else identity, writing
        )
        return identity

    async def confirm(self, identity: Identity, writing: bool = False) -> None:
        """Refuses a token that has expired or been ended, and a banned player who is `writing`.

        Streams call this for every message.
        """
        if identity.expires * 1000 <= self._clock.now():
            raise _expired()
        if identity.player_id:
            check_standing(
                identity, standing := await self._profiles.standings.of(identity.player_id)
            )
            if writing and standing and standing.ban:
                self._refuse_if_in_force(standing.ban)

    async def confirm_uncached(self, identity: Identity) -> None:
        """Refuses a write by one whom another replica has just deleted, signed out or banned."""
        if identity.player_id:
            profile = await self._profiles.read(identity.player_id)
            check_standing(identity, profile.standing if profile else None)
            self._refuse_if_in_force(profile.standing.ban if profile else None)

    async def ban_of(self, identity: Identity) -> Ban | None:
        standing = (
            await self._profiles.standings.of(identity.player_id) if identity.player_id else None
        )
        return in_force(standing.ban, self._clock.now()) if standing else None

    def _refuse_if_in_force(self, ban: Ban | None) -> None:
        if ban := in_force(ban, self._clock.now()):
            raise ban.refusal()

    async def _verify(self, authorization: str) -> Identity:
        try:
            token = _bearer_token(authorization)
            if key := self._keys.get(str(jwt.get_unverified_header(token).get("kid"))):
                return _own_identity(token, key, self._clock.now() / 1000)
            if self._issuer is None:
                raise jwt.InvalidTokenError("Its kid is no token key's, and there is no --issuer")
            claims = await self._issuer.verify(token)
            player_id, issued = await self._outside_players.sign_in(claims)
            # The page that signs in keeps a session of ours, as it does for a guest.
            renewable, expires = bool(self._settings.issuer_client_id), float(claims["exp"])
            return Identity(player_id, renewable=renewable, expires=expires, issued=issued)
        except jwt.ExpiredSignatureError:
            raise _expired() from None
        except (jwt.PyJWTError, RecursionError, UnicodeError) as error:
            _log_refused(error)
        message = text(
            "The token is not valid here; send `authorization: Bearer TOKEN` with a good one."
        )
        raise Unauthenticated("BAD_TOKEN", message)


def check_standing(identity: Identity, standing: Standing | None) -> None:
    if standing is None:
        raise deleted()
    if identity.issued < standing.signed_out_at:
        message = text("This player has signed out everywhere; sign in again, or use a code.")
        raise Unauthenticated("SIGNED_OUT", message)


def _log_refused(error: Exception) -> None:
    if may_log("bad token"):
        cause = str(error)[:300] if isinstance(error, jwt.PyJWTError) else "It is not a JWT"
        log.info("A token was refused.", cause=cause)


def _bearer_token(authorization: str) -> str:
    if not (scheme := BEARER.match(authorization)):
        raise jwt.InvalidTokenError("The header does not begin with Bearer")
    token = authorization[scheme.end() :].strip()
    if len(token) > MAX_TOKEN_LENGTH:
        raise jwt.InvalidTokenError(f"It is longer than {MAX_TOKEN_LENGTH} bytes")
    return token


def _own_identity(token: str, key: bytes, now: float) -> Identity:
    claims = decode(token, key, OUR_ALGORITHM, [OUR_ISSUER, SCOPED_ISSUER], now)
    if claims["sub"] != ADMIN_SUBJECT:
        renewable, issued = "final" not in claims, claims.get("since", 0)
        return Identity(claims["sub"], renewable=renewable, expires=claims["exp"], issued=issued)
    scopes = frozenset([Scope.READ, *claims["scope"].split()] if "scope" in claims else Scope)
    return Identity(admin=True, expires=claims["exp"], name=claims.get("name", ""), scopes=scopes)


def _expired() -> Unauthenticated:
    return Unauthenticated("TOKEN_EXPIRED", text("The token has expired; get a new one."))


def deleted() -> Unauthenticated:
    message = text("This player is deleted; sign in or sign up again.")
    return Unauthenticated("PLAYER_DELETED", message)
