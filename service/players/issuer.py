"""An integrator's own sign-in: checks its tokens, and maps its subjects to players."""

import asyncio
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import jwt
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from jwt.types import Options

from rapsheet.domain.refusal import Invalid, NotNow, Reused, Unauthenticated, Unavailable, quote
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.randomness import Randomness
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.core.telemetry import log
from rapsheet.service.locales import text
from rapsheet.service.players.ban import in_force
from rapsheet.service.players.display_names import DisplayNames
from rapsheet.service.players.profiles import Profiles, TokenHistory
from rapsheet.service.players.subjects import subject_hash

KEYS_FRESH_SECONDS = 300
BETWEEN_FETCHES_SECONDS = 5
FETCH_SECONDS = 3
PEM_BLOCK = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \1-----", re.DOTALL)
CLOCK_SKEW_SECONDS = 30  # that an issuer's clock may be ahead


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
        _check_audience(
            claims, [*filter(None, [settings.issuer_audience, settings.issuer_client_id])]
        )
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


def _check_audience(claims: dict[str, Any], audiences: list[str]) -> None:
    """A token without `aud`, such as Cognito's access token, names its audience in `client_id`."""
    name = "client_id" if "client_id" in claims and not claims.get("aud") else "aud"
    found = claims.get(name)
    if not any(each in audiences for each in (found if isinstance(found, list) else [found])):
        raise jwt.InvalidAudienceError(
            f"Its {name} is {found!r}, not the audience {audiences[0]!r}"
        )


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


def decode(token: str, key: Any, algorithm: str, issuers: list[str], now: float) -> dict[str, Any]:
    """The claims of a signed token that is valid at `now`. A `PyJWTError` says why it is not.

    PyJWT would check the times by this machine's clock, not by the one that the replicas share.
    """
    options: Options = {
        "require": ["exp", "sub"],
        "verify_aud": False,
        "verify_exp": False,
        "verify_iat": False,
        "verify_nbf": False,
    }
    claims = jwt.decode(token, key, [algorithm], options)
    if (found := claims.get("iss")) not in issuers:
        raise jwt.InvalidIssuerError(f"Its iss is {found!r}, not {issuers[0]!r}")
    if not claims["sub"]:
        raise jwt.InvalidTokenError("Its sub is empty")
    for name in ("iat", "nbf"):
        if (ahead := (seconds(claims, name) or 0) - now) > CLOCK_SKEW_SECONDS:
            raise jwt.ImmatureSignatureError(f"Its {name} is {ahead:.0f} s in the future")
    if (seconds(claims, "exp") or 0) <= now:
        raise jwt.ExpiredSignatureError
    return claims


def seconds(claims: Mapping[str, Any], name: str) -> float | None:
    """A time claim in Unix seconds, or None if the token lacks it."""
    if claims.get(name) is None:
        return None
    try:
        if math.isfinite(time := float(claims[name])):
            return time
    except (TypeError, ValueError, OverflowError):
        pass
    raise jwt.InvalidTokenError(f"Its {name} is not a number")


@dataclass(eq=False)
class OutsidePlayers:
    _settings: CoreSettings
    _profiles: Profiles
    _names: DisplayNames
    _clock: Clock
    _randomness: Randomness

    def __post_init__(self) -> None:
        self._issuer = self._settings.issuer
        self._name_claims = [each.strip() for each in self._settings.issuer_name_claim.split(",")]

    async def find(self, subject: str) -> str | None:
        """The subject's player id, if it has one."""
        return await self._profiles.subjects.player_id(self.hash_of(subject))

    async def register(self, subject: str, new_id: str) -> str:
        """The subject's player id. If it has none, it gets `new_id`."""
        player_id = await self._profiles.register(self.hash_of(subject), subject, new_id)
        assert player_id is not None
        return player_id

    async def sign_in(self, claims: Mapping[str, Any]) -> tuple[str, int]:
        """The player id for a verified token, and when that was issued in Unix milliseconds.

        A first token creates the player; others rename. One without `iat` is taken to have the
        longest lifetime of the subject's tokens.
        """
        subject, issued = claims["sub"], seconds(claims, "iat")
        expires, link = seconds(claims, "exp") or 0, self.hash_of(subject)
        new_id = self._randomness.new_id()
        player_id = await self._profiles.register(link, subject, new_id, issued or 0)
        if player_id is None:
            raise Unauthenticated("PLAYER_DELETED", text("This player is deleted; sign in again."))
        name = self._names.from_claims(claims, self._name_claims)
        lifetime = expires - (issued or self._clock.now() / 1000)
        noted = await self._profiles.note_token(
            player_id, lambda history: _after_token(history, issued, expires, lifetime, name)
        )
        return player_id, int((issued or expires - noted.lifetime) * 1000)

    async def link(self, player_id: str, claims: Mapping[str, Any]) -> None:
        """Makes a guest the player of a verified token.

        The subject's key is written first. Signing in completes the profile, here or after a crash.
        """
        subjects, link = self._profiles.subjects, self.hash_of(claims["sub"])
        profile, tombstone = await self._profiles.read(player_id), await subjects.tombstone(link)
        if profile and profile.link not in ("", link):
            raise _has_other_subject()
        if ban := in_force(await subjects.ban(link), self._clock.now()):
            raise ban.refusal()
        issued, now = seconds(claims, "iat") or 0, self._clock.now() / 1000
        holder = None
        if not (tombstone and tombstone.refuses(issued, now)):
            holder = await subjects.link(link, player_id, tombstone)
        if holder is None:
            raise bad_issuer_token()
        if holder != player_id:
            message = text("That sign-in has a player already, and two players cannot be merged.")
            raise Reused("SUBJECT_TAKEN", message)
        if (await self.sign_in(claims))[0] != player_id:
            raise _has_other_subject()

    def hash_of(self, subject: str) -> str:
        if not self._issuer:
            message = "This server has no --issuer, and so no subjects; name players by player_id."
            raise NotNow("NO_ISSUER", message)
        return subject_hash(self._issuer, subject)


def bad_issuer_token() -> Invalid:
    """Not UNAUTHENTICATED, which would make a client drop the guest's own token."""
    message = text("The issuer_token is not valid here, or has expired; sign in again.")
    return Invalid("BAD_ISSUER_TOKEN", message, field="issuer_token")


def _has_other_subject() -> Reused:
    return Reused("ALREADY_LINKED", text("This player has another sign-in already."))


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
    # Tokens from the same second have no order. Among them, a replaced name is not taken again.
    if age > 0 or (age == 0 and digest in history.names):
        return history, None
    changed = history.names[-1:] != [digest]
    names = [*history.names, digest] if age == 0 else [digest]
    history = history._replace(name_issued=issued or 0, name_expires=expires, names=names)
    return history, name if changed else None
