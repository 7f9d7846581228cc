"""How far the ledger has come, and whether it may be signed."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.ledger.merkle import EMPTY_ROOT
from rapsheet.domain.ledger.notes import (
    BadNote,
    SignedCheckpoint,
    parse_checkpoint,
    sign_checkpoint,
)
from rapsheet.service.ledger.kept import KeptCheckpoints
from rapsheet.service.ledger.signer import first_unmatched
from rapsheet.service.ledger.store import LedgerDamaged
from rapsheet.service.store import Store


class LedgerStatus(NamedTuple):
    origin: str  # empty if there is no ledger yet
    size: int
    lag_commits: int
    last_checkpoint: SignedCheckpoint | None
    halted: str  # why it may not be signed


async def read_ledger_status(store: Store, data_dir: Path) -> LedgerStatus:
    head, last, halted = await store.ledger.head(), None, ""
    try:
        kept = await KeptCheckpoints(store.archive, data_dir).read(head.origin)
        head = await store.ledger.head()
        if last := await first_unmatched(store.ledger, head, kept):
            halted = f"the ledger does not extend its checkpoint of {last.size:,} entries"
        else:
            kept += [parse_checkpoint(head.signed)] if head.signed else []
            last = max(kept, key=lambda each: each.size, default=None)
    except LedgerDamaged as damage:
        halted = damage.what
        with suppress(BadNote):  # if a kept one is damaged, a new origin names Redis's
            last = parse_checkpoint(head.signed)
    heads = await store.feeds.heads()
    pairs = zip(heads, head.positions(len(heads)).cursors, strict=True)
    lag = sum(max(0, feed.position - read.position) for feed, read in pairs)
    return LedgerStatus(head.origin, head.size, lag, last, halted)


def last_checkpoint_note(status: LedgerStatus, key: Ed25519PrivateKey) -> str:
    """What a new origin's first entry names. If nothing was signed, that is the empty tree."""
    return (status.last_checkpoint or sign_checkpoint(key, status.origin, 0, EMPTY_ROOT)).note
