"""Checks the tokens of an integrator's own sign-in, against one issuer, audience and algorithm."""

import asyncio
import math
import re
import time
from typing import Any

import jwt
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from rapsheet.domain.refusal import Unavailable, quote
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.logging import log
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.locales import text
from rapsheet.service.players.claims import decode

KEYS_FRESH_SECONDS = 300
BETWEEN_FETCHES_SECONDS = 5
FETCH_SECONDS = 3
PEM_BLOCK = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \1-----", re.DOTALL)


class OutsideIssuer:
    def __init__(self, settings: CoreSettings, clock: Clock) -> None:
        self._clock = clock
        self._settings = settings
        self._key = None
        if settings.issuer_key:
            self._key = _read_key(settings.issuer_key.get_secret_value(), settings.issuer_algorithm)
        else:
            self._published = PublishedKeys(settings.issuer_jwks)

    async def verify(self, token: str) -> dict[str, Any]:
        """The token's claims. A `PyJWTError` says why it is refused, and never holds the token."""
        settings, header = self._settings, jwt.get_unverified_header(token)
        algorithm = settings.issuer_algorithm
        if (found := str(header.get("alg"))) != algorithm:
            raise jwt.InvalidAlgorithmError(f"Its algorithm is {quote(found)}, not {algorithm!r}")
        key = self._key or await self._published.get(header.get("kid"))
        try:
            claims = decode(token, key, algorithm, [settings.issuer], self._clock.now() / 1000)
        except TypeError:
            raise jwt.InvalidKeyError(f"Its kid names a key that is not for {algorithm}") from None
        _check_audience(claims, settings.issuer_audience)
        return claims


class PublishedKeys:
    """A cached JWKS. Fetches are rate-limited, and known keys are kept while the issuer is down."""

    def __init__(self, url: str) -> None:
        self._client = jwt.PyJWKClient(url, cache_jwk_set=False, timeout=FETCH_SECONDS)
        self._keys: dict[str | None, Any] = {}
        self._absent: set[str | None] = set()  # the ids that the last fetch was for, and lacked
        self._asked_at = self._fetched_at = -math.inf
        self._fetching: asyncio.Task[None] | None = None

    async def get(self, key_id: str | None) -> Any:
        now = time.monotonic()
        wanted = key_id not in self._keys or now - self._fetched_at > KEYS_FRESH_SECONDS
        if wanted and now - self._asked_at > BETWEEN_FETCHES_SECONDS:
            self._asked_at, self._absent = now, set()
            self._fetching = asyncio.create_task(self._fetch())
        if wanted and self._fetching and not self._fetching.done():
            await asyncio.shield(self._fetching)
            if self._fetched_at >= self._asked_at and key_id not in self._keys:
                self._absent.add(key_id)
        if key_id in self._keys:
            return self._keys[key_id]
        if key_id in self._absent:
            raise jwt.InvalidKeyError(f"Its kid {quote(str(key_id))} is not in the issuer's JWKS")
        # The fetch failed, or the key may have been published since.
        message = text("The sign-in service's keys cannot be fetched just now; try again shortly.")
        raise Unavailable("ISSUER_UNAVAILABLE", message)

    async def _fetch(self) -> None:
        try:
            keys = await asyncio.to_thread(self._client.get_signing_keys)
        except (jwt.PyJWTError, ValueError, OSError) as error:
            log.error("The issuer's keys cannot be fetched.", cause=str(error))
        else:
            self._keys = {each.key_id: each.key for each in keys}
            self._fetched_at = time.monotonic()


def _check_audience(claims: dict[str, Any], audience: str) -> None:
    """A token without `aud`, such as Cognito's access token, names its audience in `client_id`."""
    name = "client_id" if "client_id" in claims and not claims.get("aud") else "aud"
    found = claims.get(name)
    if audience not in (found if isinstance(found, list) else [found]):
        raise jwt.InvalidAudienceError(f"Its {name} is {found!r}, not the audience {audience!r}")


def _read_key(text: str, algorithm: str) -> Any:
    try:
        key = jwt.get_algorithm_by_name(algorithm).prepare_key(_clean_pem(text) or text)
    except (jwt.PyJWTError, ValueError, TypeError, UnsupportedAlgorithm):
        raise StartupError(f"--issuer-key is no key for {algorithm}.") from None
    if hasattr(key, "sign"):
        raise StartupError("--issuer-key is a private key; give its public key.")
    return key


def _clean_pem(text: str) -> bytes | None:
    """The first PEM block, whatever became of its line breaks; for a certificate, its key."""
    if not (block := PEM_BLOCK.search(text)):
        return None
    kind, body = block[1], re.sub(r"\\+[rn]|\s", "", block[2])
    pem = f"-----BEGIN {kind}-----\n{body}\n-----END {kind}-----\n".encode()
    if kind != "CERTIFICATE":
        return pem
    key = x509.load_pem_x509_certificate(pem).public_key()
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
