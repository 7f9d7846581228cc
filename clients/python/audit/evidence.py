"""Holds a verified export against a ledger proof and signed receipts."""

import json
import os
from collections.abc import Collection
from pathlib import Path

from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.seal import Seal, is_signed, key_id
from rapsheet.domain.ledger.leaves import game_leaf
from rapsheet.domain.ledger.merkle import is_included
from rapsheet.domain.ledger.notes import BadNote, InclusionProof, parse_proof

PROOF_SUFFIX = ".tlog-proof"
MAX_PROOF_BYTES = 64 * 1024


def proof_beside(export: Path) -> Path:
    return export.parent / (export.name + PROOF_SUFFIX)


def export_beside(path: Path) -> Path:
    """The export that a proof's file belongs to. Any other path is returned as it is."""
    export = path.parent / path.name.removesuffix(PROOF_SUFFIX)
    is_proof = path.suffix == PROOF_SUFFIX and os.path.isfile(export)  # noqa: PTH113, never raises
    return export if is_proof else path


def read_proof(path: Path) -> str:
    """The text as the server sent it, whatever an editor or a shell has made of its line ends."""
    with path.open("rb") as file:
        data = file.read(MAX_PROOF_BYTES + 1)
    if len(data) > MAX_PROOF_BYTES:
        raise OSError(0, f"it has more than {MAX_PROOF_BYTES:,} bytes, so it is no proof")
    text = data.decode(json.detect_encoding(data), errors="replace")
    return "\n".join(line.rstrip() for line in text.strip().split("\n")) + "\n"


def check_proof(text: str, seal: Seal, private: bool, keys: Collection[bytes]) -> InclusionProof:
    """Raises `Cheating` unless it proves the sealed history, by one of these keys or the seal's."""
    try:
        index, hashes, checkpoint = proof = parse_proof(text)
    except BadNote as error:
        raise Cheating(None, "the ledger proof is malformed", "a tlog-proof", error) from None
    keys = keys or [seal.public_key]
    if not any(map(checkpoint.is_signed_by, keys)):
        expected = "a signature by " + " or ".join(f"key {key_id(key)}" for key in keys)
        found = "none; if the seal key has changed, give each key with --public-key"
        raise Cheating(None, "the ledger proof's checkpoint is not signed", expected, found)
    leaf = game_leaf(seal.game_id, seal.version, seal.head_hash, private)
    if not is_included(leaf, index, checkpoint.size, checkpoint.root, hashes):
        expected = f"this history as entry {index} of {checkpoint.size}"
        found = "another game or history, or a changed proof"
        raise Cheating(None, "the ledger proof does not lead to its checkpoint", expected, found)
    return proof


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
