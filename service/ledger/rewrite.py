"""Copies the ledger's entries in their order into a draft, and swaps that in.

The copy has its hashes, its index and the ratings computed afresh.
"""

from collections.abc import Callable

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.ledger.ratings import RatingsStore
from rapsheet.service.ledger.sequencer import new_origin
from rapsheet.service.ledger.store import FeedPositions, LedgerDamaged, LedgerHead, LedgerStore
from rapsheet.service.ledger.writer import LedgerWriter
from rapsheet.service.log.feeds import Cursor
from rapsheet.service.store import Store
from rapsheet.storage.v1.ledger_pb2 import StoredLedgerEntry

PAGE = 256

Report = Callable[[int, int], None]  # is told how many entries are done, of how many


async def rebuild_ratings(store: Store, report: Report) -> LedgerHead:
    """Keeps the origin, so it refuses entries that give another root than the ledger has."""
    return await _rewrite(store, (await store.ledger.head()).origin, [], report)


async def start_new_origin(store: Store, last_checkpoint: str, report: Report) -> LedgerHead:
    first = StoredLedgerEntry(previous_checkpoint=last_checkpoint)
    return await _rewrite(store, new_origin(), [first], report)


async def rescan(store: Store) -> None:
    """Has the sequencer read every feed again from its start."""
    count, writer = len(store.keys.partitions), _writer(store, store.ledger)
    start = FeedPositions((Cursor(),) * count, (0,) * count).serialise()
    while not await writer.append(await store.ledger.head(), [], start):
        pass


async def _rewrite(
    store: Store, origin: str, first: list[StoredLedgerEntry], report: Report
) -> LedgerHead:
    live, draft = store.ledger, LedgerStore(store.database, store.keys, ".draft")
    writer, copied, old_origin = _writer(store, draft), 0, (await live.head()).origin
    await draft.discard()
    await draft.begin(origin, FeedPositions((), ()))
    head: LedgerHead | None = await draft.head()
    entries = first
    while head and (head := await writer.append(head, entries, head.feeds)):
        source = await live.head()
        if source.origin != old_origin:
            break
        rows = await live.rows(copied, PAGE)
        # A new origin has its own first entry, in place of that of the old one.
        entries = [row.entry for row in rows if row.entry.game_id or not first]
        if rows:
            copied = rows[-1].number + 1
            report(copied, max(copied, source.size))
        elif not first and head.root != source.root:
            await draft.discard()
            raise LedgerDamaged("its entries do not give its root, so it needs a new origin")
        elif await live.replace_with(draft, source, head):
            return head
    raise Unavailable("CONTENDED", "Another command is rewriting the ledger; wait for it.")


def _writer(store: Store, ledger: LedgerStore) -> LedgerWriter:
    return LedgerWriter(ledger, RatingsStore(store.database, ledger.keys), store.slicer)
