"""Mints and checks bearer tokens: a guest's, an admin's, or one from an outside issuer."""

import math
import time
from typing import Any, NamedTuple

import jwt
from cachetools import LRUCache

from rapsheet.domain.refusal import Unauthenticated
from rapsheet.service.auth.issuer import OutsideIssuer
from rapsheet.service.settings import Settings
from rapsheet.service.store.profiles import Profiles

OUR_ISSUER = "rapsheet"
OUR_ALGORITHM = "HS256"
ADMIN_SUBJECT = "admin"
MAX_TOKEN_LENGTH = 16384
CHECKED_TOKENS = 20_000


class Identity(NamedTuple):
    player_id: str = ""
    admin: bool = False
    guest: bool = False
    expires: float = math.inf


ANONYMOUS = Identity()


def mint(keys: dict[str, bytes], subject: str, lifetime: float) -> tuple[str, int]:
    """A token, and when it expires in Unix seconds."""
    signing_id, key = next(iter(keys.items()))
    expires = math.ceil(time.time() + lifetime)
    claims = {"iss": OUR_ISSUER, "sub": subject, "exp": expires}
    return jwt.encode(claims, key, OUR_ALGORITHM, headers={"kid": signing_id}), expires


class Authenticator:
    def __init__(self, settings: Settings, keys: dict[str, bytes], profiles: Profiles) -> None:
        self._settings = settings
        self._keys = keys
        self._profiles = profiles
        self._issuer = OutsideIssuer(settings) if settings.issuer else None
        self._checked: LRUCache[str, Identity] = LRUCache(CHECKED_TOKENS)

    async def identify(self, authorization: str | None) -> Identity:
        """The caller that an `authorization` header names. Checked tokens are cached."""
        if authorization is None:
            return ANONYMOUS
        identity = self._checked.get(authorization)
        # An outside subject whose player was deleted comes back as a new player.
        if identity is None or not await self._exists(identity):
            identity = self._checked[authorization] = await self._verify(authorization)
        await self.confirm(identity)
        return identity

    async def confirm(self, identity: Identity) -> None:
        """Refuses an expired token or a deleted player. Streams call this for every message."""
        if identity.expires <= time.time():
            raise _expired()
        if not await self._exists(identity):
            raise Unauthenticated("PLAYER_DELETED", "This player is deleted; create another.")

    async def _exists(self, identity: Identity) -> bool:
        return (
            not identity.player_id or await self._profiles.name_of(identity.player_id) is not None
        )

    async def _verify(self, authorization: str) -> Identity:
        scheme, _, token = authorization.partition(" ")
        token = token.strip()
        try:
            if scheme.lower() == "bearer" and len(token) <= MAX_TOKEN_LENGTH:
                if key := self._keys.get(str(jwt.get_unverified_header(token).get("kid"))):
                    return self._own_identity(token, key)
                if self._issuer:
                    return await self._outside_identity(await self._issuer.verify(token))
        except jwt.ExpiredSignatureError:
            raise _expired() from None
        except (jwt.PyJWTError, RecursionError, UnicodeError):
            pass
        message = "The token is not valid here; send `authorization: Bearer TOKEN` with a good one."
        raise Unauthenticated("BAD_TOKEN", message)

    def _own_identity(self, token: str, key: bytes) -> Identity:
        claims = jwt.decode(
            token, key, [OUR_ALGORITHM], {"require": ["exp", "sub"]}, issuer=OUR_ISSUER
        )
        if claims["sub"] == ADMIN_SUBJECT:
            return Identity(admin=True, expires=claims["exp"])
        return Identity(claims["sub"], guest=True, expires=claims["exp"])

    async def _outside_identity(self, claims: dict[str, Any]) -> Identity:
        claimed = str(claims.get("name") or claims.get("preferred_username") or "Player")
        name = "".join(filter(str.isprintable, claimed))[: self._settings.max_name_length]
        player_id = await self._profiles.for_subject(claims["iss"], claims["sub"], name)
        return Identity(player_id, expires=float(claims["exp"]))


def _expired() -> Unauthenticated:
    return Unauthenticated("TOKEN_EXPIRED", "The token has expired; get a new one.")
