"""The keys that sign tokens and seal exports."""

import base64
import secrets
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import SecretStr

from rapsheet.domain.audit.seal import key_id
from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.settings import CoreSettings
from rapsheet.service.store import Store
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


async def _key_text(store: Store, name: str, given: SecretStr | None) -> str:
    """The given key, or else the one in Redis. The first server that needs that generates it."""
    if given:
        return given.get_secret_value()
    while (found := await store.signing_keys.secret(name)) is None:
        await store.signing_keys.add_secret(name, new_key())
    if not (await store.site.state()).runs:  # a first start that failed may have made it
        await store.signing_keys.wait_for_replicas()
    return found


async def load_keyring(store: Store, settings: CoreSettings) -> Keyring:
    token_keys = parse_token_keys(await _key_text(store, "token", settings.token_keys))
    return Keyring(token_keys, await load_seal_key(store, settings))


async def load_seal_key(store: Store, settings: CoreSettings) -> Ed25519PrivateKey:
    """Also publishes its public key."""
    text = await _key_text(store, "seal", settings.seal_key)
    seal_key = Ed25519PrivateKey.from_private_bytes(_decode(text, "--seal-key"))
    public = seal_key.public_key().public_bytes_raw()
    if key_id(public) not in await store.signing_keys.public_seal_keys():
        await store.signing_keys.add_public_seal_key(key_id(public), public)
    return seal_key


def parse_token_keys(text: str) -> dict[str, bytes]:
    keys = [_decode(each, "--token-keys") for each in text.split(",")]
    return {key_id(key): key for key in keys}


async def seal_keys(store: Store, keyring: Keyring) -> list[SealKey]:
    """Every seal key that any server has ever used with this Redis."""
    current = keyring.seal_public_key
    keys = await store.signing_keys.public_seal_keys() | {key_id(current): current}
    return [SealKey(key_id=k, public_key=key, current=key == current) for k, key in keys.items()]


def _decode(text: str, option: str) -> bytes:
    for decode in (bytes.fromhex, base64.b64decode):
        try:
            if len(key := decode(text.strip())) == KEY_BYTES:
                return key
        except ValueError:
            continue
    raise StartupError(f"{option}: a key is 32 bytes, in hex or base64. Run `rapsheet keys new`.")
