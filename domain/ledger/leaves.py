"""The three kinds of leaf in the ledger. docs/audit-format.md is their specification."""

from hashlib import sha256

from rapsheet.domain.audit.export import GAME_ID
from rapsheet.domain.chain import frame
from rapsheet.domain.ledger.merkle import HASH_BYTES
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry
from rapsheet.v1.ledger_service_pb2 import LedgerEntry

PUBLIC = b"rapsheet/1/ledger"
PRIVATE = b"rapsheet/1/ledger-private"
ORIGIN = b"rapsheet/1/ledger-origin"


def game_leaf(game_id: str, version: int, head_hash: bytes, private: bool) -> bytes:
    leaf = frame(PUBLIC, game_id.encode(), version.to_bytes(4), head_hash)
    return frame(PRIVATE, sha256(leaf).digest()) if private else leaf


def leaf_of(entry: StoredLedgerEntry) -> bytes:
    if entry.previous_checkpoint:
        return frame(ORIGIN, entry.previous_checkpoint.encode())
    return game_leaf(entry.game_id, entry.version, entry.head_hash, entry.private)


def read_leaf(index: int, leaf: bytes) -> LedgerEntry:
    """All that a leaf tells. Raises `ValueError` for one of no known kind."""
    entry, (label, *parts) = LedgerEntry(index=index, entry=leaf), _unframe(leaf)
    lengths = [len(part) for part in parts]
    if label == PUBLIC and lengths[1:] == [4, HASH_BYTES] and GAME_ID.fullmatch(parts[0].decode()):
        entry.game_id, entry.head_hash = parts[0].decode(), parts[2]
        entry.version = int.from_bytes(parts[1])
    elif label == PRIVATE and lengths == [HASH_BYTES]:
        entry.private = True
    elif label == ORIGIN and len(parts) == 1 and not index:
        entry.previous_checkpoint = parts[0].decode()
    else:
        raise ValueError("it is a leaf of no known kind")
    return entry


def _unframe(data: bytes) -> list[bytes]:
    parts, start = [], 0
    while start < len(data):
        end = start + 4 + int.from_bytes(data[start : start + 4])
        parts.append(data[start + 4 : end])
        start = end
    if start != len(data) or not parts:
        raise ValueError("it is no frame")
    return parts
