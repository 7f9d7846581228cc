"""The last commit that a server has acknowledged in each partition, kept outside Redis.

A Redis that no longer has one of these has been rolled back.
"""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from rapsheet.domain.refusal import Unreadable
from rapsheet.service.ledger.kept import kept_path, locked_ledger_folder, replace_file
from rapsheet.service.store import Store


class Receipt(msgspec.Struct, frozen=True):
    unix_millis: int
    game_id: str
    version: int
    head_hash: str  # in hex


Receipts = dict[int, Receipt]  # by partition


class ReceiptFile:
    """One for each origin of the ledger, which a folder's servers share. Every call blocks."""

    def __init__(self, data_dir: Path, origin: str) -> None:
        self._data_dir = data_dir
        self._path = kept_path(data_dir, origin, ".receipts")

    def read(self) -> Receipts | None:
        """None if no server has served this origin from this folder."""
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Receipts)
        except (OSError, msgspec.DecodeError):
            return None

    def keep(self, receipts: Receipts) -> None:
        """Merges them into the file. Raises `OSError`."""
        with locked_ledger_folder(self._data_dir):
            both = [*(self.read() or {}).items(), *receipts.items()]
            newest = dict(sorted(both, key=lambda each: each[1].unix_millis))
            replace_file(self._path, msgspec.json.encode(newest))


async def first_lost(store: Store, receipts: Iterable[Receipt]) -> Receipt | None:
    """The first whose event Redis lacks. A damaged log is no rollback, and is refused elsewhere."""
    for receipt in receipts:
        if await store.archived_games.is_archived(receipt.game_id):
            continue
        try:
            found = await store.events.read(receipt.game_id, receipt.version, 1)
        except Unreadable:
            continue
        if [each.record.hash.hex() for each in found] != [receipt.head_hash]:
            return receipt
    return None
