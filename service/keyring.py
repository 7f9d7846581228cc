"""The keys that sign tokens and seal exports."""

import base64
import secrets
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.audit.seal import key_id
from rapsheet.service.logs import log
from rapsheet.service.settings import Settings
from rapsheet.service.startup import StartupError
from rapsheet.service.store.opening import Store
from rapsheet.v1.game_service_pb2 import SealKey

KEY_BYTES = 32


class Keyring(NamedTuple):
    token_keys: dict[str, bytes]  # by key id; the first signs, and all are accepted
    seal_key: Ed25519PrivateKey

    @property
    def seal_public_key(self) -> bytes:
        return self.seal_key.public_key().public_bytes_raw()


def new_key() -> str:
    return secrets.token_hex(KEY_BYTES)


async def stored_key(store: Store, name: str) -> str | None:
    """None if every server has had that key as a setting."""
    found = await store.database.call("HGET", store.keys.shared("keys"), name)
    return None if found is None else str(found.decode())


async def shared_key(store: Store, name: str) -> str:
    """The key of that name in Redis, made by whichever server asks first."""
    while (found := await stored_key(store, name)) is None:
        await store.database.call(
            "HSETNX", store.keys.shared("keys"), name, new_key(), durable=True
        )
    return found


async def load_keyring(store: Store, settings: Settings) -> Keyring:
    given = {"token": settings.token_keys, "seal": settings.seal_key}
    if settings.redis and None in given.values():
        log.warning(
            "Keys are kept in Redis, where its readers can forge tokens and seals. "
            "Set RAPSHEET_TOKEN_KEYS and RAPSHEET_SEAL_KEY."
        )
    texts = {
        name: secret.get_secret_value() if secret else await shared_key(store, name)
        for name, secret in given.items()
    }
    seal_key = Ed25519PrivateKey.from_private_bytes(_decode(texts["seal"], "--seal-key"))
    keyring = Keyring(parse_token_keys(texts["token"]), seal_key)
    if key_id(keyring.seal_public_key) not in await _published(store):
        public = keyring.seal_public_key
        await store.database.call("HSET", store.keys.shared("seals"), key_id(public), public)
    return keyring


def parse_token_keys(text: str) -> dict[str, bytes]:
    keys = [_decode(each, "--token-keys") for each in text.split(",")]
    return {key_id(key): key for key in keys}


async def seal_keys(store: Store, keyring: Keyring) -> list[SealKey]:
    """Every seal key that any server has ever used with this Redis."""
    current = keyring.seal_public_key
    keys = await _published(store) | {key_id(current): current}
    return [SealKey(key_id=k, public_key=key, current=key == current) for k, key in keys.items()]


async def _published(store: Store) -> dict[str, bytes]:
    flat = await store.database.call("HGETALL", store.keys.shared("seals"))
    return {flat[i].decode(): flat[i + 1] for i in range(0, len(flat), 2)}


def _decode(text: str, option: str) -> bytes:
    for decode in (bytes.fromhex, base64.b64decode):
        try:
            if len(key := decode(text.strip())) == KEY_BYTES:
                return key
        except ValueError:
            continue
    raise StartupError(f"{option}: a key is 32 bytes, in hex or base64. Run `rapsheet keys new`.")
