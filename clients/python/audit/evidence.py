"""Checks a verified export against a ledger proof and signed receipts."""

import json
import os
from collections.abc import Collection
from pathlib import Path

from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.seal import Seal, is_signed, key_id
from rapsheet.domain.ledger.leaves import game_leaf
from rapsheet.domain.ledger.merkle import is_included
from rapsheet.domain.ledger.notes import BadNote, InclusionProof, TrustedKey, parse_proof

PROOF_SUFFIX = ".tlog-proof"
MAX_PROOF_BYTES = 64 * 1024


def proof_beside(export: Path) -> Path:
    return export.parent / (export.name + PROOF_SUFFIX)


def export_beside(path: Path) -> Path:
    """The export that a proof's file belongs to. Any other path is returned as it is."""
    export = path.parent / path.name.removesuffix(PROOF_SUFFIX)
    is_proof = path.suffix == PROOF_SUFFIX and os.path.isfile(export)  # noqa: PTH113, never raises
    return export if is_proof else path


def read_proof(path: Path) -> InclusionProof:
    """Reads a proof's file, with any encoding or line ends. Raises `BadNote`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_PROOF_BYTES + 1)
        if len(data) > MAX_PROOF_BYTES:
            raise BadNote(f"it has more than {MAX_PROOF_BYTES:,} bytes")
        text = data.decode(json.detect_encoding(data)).strip()
    except OSError as error:
        raise BadNote(error.strerror) from None
    except UnicodeDecodeError:
        raise BadNote("it is not UTF-8 or UTF-16; export the game again") from None
    if not text:
        raise BadNote("it is empty")
    return parse_proof("".join(f"{line.strip()}\n" for line in text.splitlines()))


def check_proof(
    proof: InclusionProof, seal: Seal, private: bool, keys: Collection[TrustedKey]
) -> None:
    """Raises `Cheating` unless the proof covers the sealed history and a trusted key signed it.

    Without `keys`, the seal's own key is trusted.
    """
    index, hashes, checkpoint = proof
    keys = keys or [TrustedKey(seal.public_key)]
    if not (signers := [key for key in keys if checkpoint.is_signed_by(key.public_key)]):
        expected = "a signature by " + " or ".join(f"key {key_id(key)}" for key, _ in keys)
        found = "none; if the seal key has changed, give each key with --public-key"
        raise Cheating(None, "the ledger proof's checkpoint is not signed", expected, found)
    if not any(key.is_for(checkpoint.origin) for key in signers):
        what = "the ledger proof is from another ledger than the verifier key's"
        raise Cheating(None, what, " or ".join(key.origin for key in signers), checkpoint.origin)
    leaf = game_leaf(seal.game_id, seal.version, seal.head_hash, private)
    if not is_included(leaf, index, checkpoint.size, checkpoint.root, hashes):
        expected = f"this history as entry {index} of {checkpoint.size}"
        found = "another game or history, or a changed proof"
        raise Cheating(None, "the ledger proof does not lead to its checkpoint", expected, found)


def check_signed_receipt(receipt: Seal, game_id: str, keys: Collection[bytes]) -> None:
    """Raises `Cheating` unless a server has signed it for this game. The log is not looked at."""
    if receipt.game_id != game_id:
        raise Cheating(None, "a receipt is another game's", game_id, receipt.game_id)
    if not (is_signed(receipt) and receipt.version):
        raise Cheating(None, "a receipt's signature is false", "one by its key", receipt.signature)
    if keys and receipt.public_key not in keys:
        trusted = " or ".join(f"key {key_id(key)}" for key in keys)
        found = f"key {key_id(receipt.public_key)}"
        raise Cheating(None, "a receipt is not by a key that you trust", trusted, found)
