"""Mints and checks bearer tokens: a guest's, an admin's, or one from an outside issuer."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b

import jwt
from cachetools import FIFOCache
from msgspec import Struct

from rapsheet.domain.refusal import Unauthenticated
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.telemetry import log, may_log
from rapsheet.service.locales import text
from rapsheet.service.players.issuer import OutsideIssuer, OutsidePlayers, decode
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
    guest: bool = False
    expires: float = math.inf
    name: str = ""  # an admin's, for the log
    scopes: frozenset[str] = frozenset()


ANONYMOUS = Identity()


def mint(
    keys: dict[str, bytes],
    subject: str,
    lifetime: float,
    *,
    name: str = "",
    scopes: Collection[Scope] = (),
    clock: Clock | None = None,
) -> tuple[str, int]:
    """A token, and when it expires in Unix seconds. An admin's without `scopes` has them all."""
    signing_id, key = next(iter(keys.items()))
    expires = math.ceil((clock or Clock()).now() / 1000 + lifetime)
    claims = {"iss": OUR_ISSUER, "sub": subject, "exp": expires}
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

    def guest_token(self, player_id: str) -> tuple[str, int]:
        return mint(self._keys, player_id, self._guest_lifetime, clock=self._clock)

    async def identify(self, authorization: str | None) -> Identity:
        """The caller that an `authorization` header names. Checked tokens are cached."""
        if authorization is None:
            return ANONYMOUS
        digest = blake2b(authorization.encode(errors="replace")).digest()  # a token may be large
        if (identity := self._checked.get(digest)) is None:
            identity = self._checked[digest] = await self._verify(authorization)
        await self.confirm(identity)
        return identity

    async def confirm(self, identity: Identity) -> None:
        """Refuses an expired token or a deleted player. Streams call this for every message."""
        if identity.expires * 1000 <= self._clock.now():
            raise _expired()
        if identity.player_id:
            _check_standing(identity, await self._profiles.standing_of(identity.player_id))

    async def confirm_uncached(self, identity: Identity) -> None:
        """Refuses a player whom another replica has only just deleted."""
        if identity.player_id:
            profile = await self._profiles.read(identity.player_id)
            _check_standing(identity, profile.standing if profile else None)

    async def _verify(self, authorization: str) -> Identity:
        try:
            token = _bearer_token(authorization)
            if key := self._keys.get(str(jwt.get_unverified_header(token).get("kid"))):
                return _own_identity(token, key, self._clock.now() / 1000)
            if self._issuer is None:
                raise jwt.InvalidTokenError("Its kid is no token key's, and there is no --issuer")
            claims = await self._issuer.verify(token)
            player_id = await self._outside_players.sign_in(claims)
            return Identity(player_id, expires=float(claims["exp"]))
        except jwt.ExpiredSignatureError:
            raise _expired() from None
        except jwt.PyJWTError as error:
            cause = str(error)[:300]
        except (RecursionError, UnicodeError):
            cause = "It is not a JWT"
        if may_log("bad token"):
            log.info("A token was refused.", cause=cause)
        message = text(
            "The token is not valid here; send `authorization: Bearer TOKEN` with a good one."
        )
        raise Unauthenticated("BAD_TOKEN", message)


def _check_standing(identity: Identity, standing: Standing | None) -> None:
    if standing is None:
        raise _deleted()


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
        return Identity(claims["sub"], guest=True, expires=claims["exp"])
    scopes = frozenset([Scope.READ, *claims["scope"].split()] if "scope" in claims else Scope)
    return Identity(admin=True, expires=claims["exp"], name=claims.get("name", ""), scopes=scopes)


def _expired() -> Unauthenticated:
    return Unauthenticated("TOKEN_EXPIRED", text("The token has expired; get a new one."))


def _deleted() -> Unauthenticated:
    message = text("This player is deleted; sign in or sign up again.")
    return Unauthenticated("PLAYER_DELETED", message)
