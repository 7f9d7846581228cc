"""A server's signature over a game's head, which vouches for its whole history."""

from hashlib import sha256
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from rapsheet.domain.chain import frame

KEY_BYTES = 32
KEY_ID_BYTES = 8


class Seal(NamedTuple):
    game_id: str
    version: int
    head_hash: bytes
    public_key: bytes
    signature: bytes


def key_id(public_key: bytes) -> str:
    return sha256(public_key).digest()[:KEY_ID_BYTES].hex()


def sealed_bytes(game_id: str, version: int, head_hash: bytes) -> bytes:
    return frame(b"rapsheet/1/seal", game_id.encode(), version.to_bytes(4), head_hash)


def sign(key: Ed25519PrivateKey, game_id: str, version: int, head_hash: bytes) -> Seal:
    signature = key.sign(sealed_bytes(game_id, version, head_hash))
    return Seal(game_id, version, head_hash, key.public_key().public_bytes_raw(), signature)


def is_signed(seal: Seal) -> bool:
    """Whether the signature matches the seal's own key. It does not say whose key that is."""
    try:
        key = Ed25519PublicKey.from_public_bytes(seal.public_key)
        key.verify(seal.signature, sealed_bytes(seal.game_id, seal.version, seal.head_hash))
    except (InvalidSignature, ValueError):
        return False
    return True
