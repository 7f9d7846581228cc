"""Checkpoints as C2SP signed notes, their verifier keys, and C2SP tlog-proofs."""

import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from rapsheet.domain.audit.seal import KEY_BYTES
from rapsheet.domain.ledger.merkle import HASH_BYTES

ED25519 = b"\x01"  # the signature type
PROOF_HEADER = "c2sp.org/tlog-proof@v1"
NUMBER = "0|[1-9][0-9]{0,17}"
NAME = r"[^\s+\x00-\x1f]+"
TEXT = re.compile(rf"({NAME})\n({NUMBER})\n(\S+)\n(?:[^\x00-\x1f]+\n)*")
SIGNATURE = re.compile(rf"\u2014 ({NAME}) (\S+)")
PROOF = re.compile(rf"{re.escape(PROOF_HEADER)}\n(?:extra \S*\n)?index ({NUMBER})\n((?:\S+\n)*)\n")


class BadNote(ValueError):
    """A checkpoint, proof or verifier key that breaks its format."""


class TrustedKey(NamedTuple):
    """A seal key. One from a verifier key has an `origin`, and is trusted for no other ledger."""

    public_key: bytes
    origin: str = ""

    def is_for(self, origin: str) -> bool:
        return self.origin in ("", origin)


class SignedCheckpoint(NamedTuple):
    """A parsed note. Only `is_signed_by` says whether its signature is good."""

    origin: str
    size: int
    root: bytes
    note: str

    def is_signed_by(self, public_key: bytes) -> bool:
        """Whether this key signed the note. Other signatures, such as witnesses', are ignored."""
        text, signatures = _split_note(self.note)
        own = self.origin, _key_hash(self.origin, public_key)
        found = [data[4:] for name, data in signatures if (name, data[:4]) == own]
        try:
            for signature in found:
                Ed25519PublicKey.from_public_bytes(public_key).verify(signature, text.encode())
        except (InvalidSignature, ValueError):
            return False
        return bool(found)


class InclusionProof(NamedTuple):
    entry_index: int
    hashes: Sequence[bytes]
    checkpoint: SignedCheckpoint

    def text(self) -> str:
        lines = PROOF_HEADER, f"index {self.entry_index}", *map(_encode, self.hashes), ""
        return "\n".join([*lines, self.checkpoint.note])


def sign_checkpoint(
    key: Ed25519PrivateKey, origin: str, size: int, root: bytes
) -> SignedCheckpoint:
    text = f"{origin}\n{size}\n{_encode(root)}\n"
    signature = _key_hash(origin, key.public_key().public_bytes_raw()) + key.sign(text.encode())
    return SignedCheckpoint(origin, size, root, f"{text}\n\u2014 {origin} {_encode(signature)}\n")


def parse_checkpoint(note: str) -> SignedCheckpoint:
    if not (found := TEXT.fullmatch(_split_note(note)[0])):
        raise BadNote("its checkpoint does not have an origin, a size and a root hash")
    return SignedCheckpoint(found[1], int(found[2]), _decode_hash(found[3]), note)


def parse_proof(text: str) -> InclusionProof:
    if not (found := PROOF.match(text)):
        raise BadNote(f"it does not have {PROOF_HEADER}, an index, hashes and a blank line")
    hashes = [_decode_hash(line) for line in found[2].split()]
    return InclusionProof(int(found[1]), hashes, parse_checkpoint(text[found.end() :]))


def verifier_key(origin: str, public_key: bytes) -> str:
    return f"{origin}+{_key_hash(origin, public_key).hex()}+{_encode(ED25519 + public_key)}"


def parse_verifier_key(key: str) -> TrustedKey:
    origin, _, encoded = [*key.split("+", 2), "", ""][:3]
    public_key = _decode(encoded)[1:]
    if not origin or len(public_key) != KEY_BYTES or verifier_key(origin, public_key) != key:
        raise BadNote("it is no Ed25519 verifier key")
    return TrustedKey(public_key, origin)


def _split_note(note: str) -> tuple[str, list[tuple[str, bytes]]]:
    """The signed text, and each signature's name and bytes."""
    text, _, rest = note.rpartition("\n\n")
    lines = [SIGNATURE.fullmatch(line) for line in rest.removesuffix("\n").split("\n")]
    if not (text and rest.endswith("\n") and all(lines)):
        raise BadNote("its checkpoint does not end in a blank line and signatures")
    return f"{text}\n", [(line[1], _decode(line[2])) for line in lines if line]


def _key_hash(name: str, public_key: bytes) -> bytes:
    return sha256(name.encode() + b"\n" + ED25519 + public_key).digest()[:4]


def _encode(data: bytes) -> str:
    return b64encode(data).decode()


def _decode(text: str) -> bytes:
    try:
        if _encode(data := b64decode(text)) == text:  # Python's decoder alone is lenient
            return data
    except ValueError:
        pass
    raise BadNote("it has text that is not base64")


def _decode_hash(text: str) -> bytes:
    if len(data := _decode(text)) != HASH_BYTES:
        raise BadNote(f"it has a hash that is not {HASH_BYTES} bytes long")
    return data
