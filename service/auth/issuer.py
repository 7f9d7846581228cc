"""Checks the tokens of an integrator's own sign-in, against one issuer, audience and algorithm."""

import asyncio
import math
import time
from typing import Any

import jwt

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.errors import StartupError
from rapsheet.service.settings import Settings
from rapsheet.service.telemetry.logging import log

CLOCK_SKEW_SECONDS = 30
KEYS_FRESH_SECONDS = 300
BETWEEN_FETCHES_SECONDS = 5
FETCH_SECONDS = 3


class OutsideIssuer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._key = None
        if settings.issuer_key:
            self._key = _read_key(settings.issuer_key.get_secret_value(), settings.issuer_algorithm)
        else:
            self._published = PublishedKeys(settings.issuer_jwks)

    async def verify(self, token: str) -> dict[str, Any]:
        """The token's claims, or a `PyJWTError`."""
        settings = self._settings
        key = self._key or await self._published.get(jwt.get_unverified_header(token).get("kid"))
        try:
            claims = jwt.decode(
                token,
                key,
                [settings.issuer_algorithm],
                {"require": ["exp", "sub"]},
                audience=settings.issuer_audience,
                issuer=settings.issuer,
                leeway=CLOCK_SKEW_SECONDS,
            )
        except TypeError:  # it names a published key that is for another kind of algorithm
            raise jwt.InvalidTokenError from None
        if not claims["sub"]:
            raise jwt.InvalidTokenError
        return claims


class PublishedKeys:
    """A cached JWKS. Fetches are rate-limited, and known keys are kept while the issuer is down."""

    def __init__(self, url: str) -> None:
        self._client = jwt.PyJWKClient(url, cache_jwk_set=False, timeout=FETCH_SECONDS)
        self._keys: dict[str | None, Any] = {}
        self._asked_at = self._fetched_at = -math.inf
        self._fetching: asyncio.Task[None] | None = None

    async def get(self, key_id: str | None) -> Any:
        now = time.monotonic()
        wanted = key_id not in self._keys or now - self._fetched_at > KEYS_FRESH_SECONDS
        if wanted and now - self._asked_at > BETWEEN_FETCHES_SECONDS:
            self._asked_at = now
            self._fetching = asyncio.create_task(self._fetch())
        if wanted and self._fetching:
            await asyncio.shield(self._fetching)
        if key_id in self._keys:
            return self._keys[key_id]
        if self._fetched_at < self._asked_at:
            message = "The sign-in service's keys cannot be fetched; try again shortly."
            raise Unavailable("ISSUER_UNAVAILABLE", message)
        raise jwt.InvalidTokenError

    async def _fetch(self) -> None:
        try:
            keys = await asyncio.to_thread(self._client.get_signing_keys)
        except (jwt.PyJWTError, ValueError, OSError) as error:
            log.error("The issuer's keys cannot be fetched.", cause=str(error))
        else:
            self._keys = {each.key_id: each.key for each in keys}
            self._fetched_at = time.monotonic()


def _read_key(text: str, algorithm: str) -> Any:
    try:
        key = jwt.get_algorithm_by_name(algorithm).prepare_key(text)
    except (jwt.PyJWTError, ValueError, TypeError):
        raise StartupError(f"--issuer-key is no key for {algorithm}.") from None
    if hasattr(key, "sign"):
        raise StartupError("--issuer-key is a private key; give its public key.")
    return key
