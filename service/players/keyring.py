"""The keys that sign tokens and seal exports."""

import base64
import hmac
import secrets
from time import monotonic
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import SecretStr

from rapsheet.domain.audit.seal import key_id
from rapsheet.domain.chain import frame
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.redis.database import Database

KEY_BYTES = 32


class Keyring(NamedTuple):
    token_keys: dict[str, bytes]  # by key id; the first signs, and all are accepted
    seal_key: Ed25519PrivateKey

    @property
    def seal_public_key(self) -> bytes:
        return self.seal_key.public_key().public_bytes_raw()

    def pseudonym(self, purpose: bytes, caller: str) -> bytes:
        """A keyed hash that stands for a caller's address, so that Redis holds no address."""
        key = next(iter(self.token_keys.values()))
        return hmac.digest(key, frame(purpose, caller.encode()), "sha256")[:8]


def new_key() -> str:
    return secrets.token_hex(KEY_BYTES)


class SigningKeys:
    """The generated secret keys in Redis, and the public key of every seal key ever used."""

    def __init__(self, database: Database, settings: CoreSettings) -> None:
        self._database = database
        self._settings = settings
        self._secrets = database.keys.shared("keys")
        self._seals = database.keys.shared("seals")

    async def load_keyring(self) -> Keyring:
        token_keys = parse_token_keys(await self._key_text("token", self._settings.token_keys))
        return Keyring(token_keys, await self.load_seal_key())

    async def load_seal_key(self) -> Ed25519PrivateKey:
        """Also publishes its public key."""
        text = await self._key_text("seal", self._settings.seal_key)
        seal_key = Ed25519PrivateKey.from_private_bytes(_decode(text, "--seal-key"))
        public = seal_key.public_key().public_bytes_raw()
        if key_id(public) not in await self.public_seal_keys():
            await self._database.call("HSET", self._seals, key_id(public), public)
        return seal_key

    async def secret(self, name: str) -> str | None:
        """None if every server has had that key as a setting."""
        found = await self._database.call("HGET", self._secrets, name)
        return None if found is None else str(found.decode())

    async def public_seal_keys(self) -> dict[str, bytes]:
        """The keys by their ids."""
        flat = await self._database.call("HGETALL", self._seals)
        return {flat[i].decode(errors="replace"): flat[i + 1] for i in range(0, len(flat), 2)}

    async def _key_text(self, name: str, given: SecretStr | None) -> str:
        """The given key, or else the one in Redis. The first server to need it generates it."""
        if given:
            return given.get_secret_value()
        read_at = monotonic()
        while (found := await self.secret(name)) is None:
            await self._database.call("HSETNX", self._secrets, name, new_key())
        # Until a server has served, the key may be an unconfirmed write of a start that failed.
        if not await self._database.call("HGET", self._database.keys.shared("meta"), "runs"):
            await self._database.confirm(self._secrets, read_at)
        return found


def parse_token_keys(text: str) -> dict[str, bytes]:
    keys = [_decode(each, "--token-keys") for each in text.split(",")]
    return {key_id(key): key for key in keys}


def _decode(text: str, option: str) -> bytes:
    for decode in (bytes.fromhex, base64.b64decode):
        try:
            if len(key := decode(text.strip())) == KEY_BYTES:
                return key
        except ValueError:
            continue
    raise StartupError(f"{option}: a key is 32 bytes, in hex or base64. Run `rapsheet keys new`.")
