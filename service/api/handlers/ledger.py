"""The calls that serve the ledger's checkpoints, proofs and entries, and signed receipts."""

from time import monotonic

from rapsheet.domain.audit.export import seal_line
from rapsheet.domain.audit.seal import key_id, sign
from rapsheet.domain.ledger.leaves import leaf_of, read_leaf
from rapsheet.domain.ledger.merkle import consistency_spans, inclusion_spans, is_included
from rapsheet.domain.ledger.notes import InclusionProof
from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.service.api.access import load_outline
from rapsheet.service.api.call import Call
from rapsheet.service.api.cursors import index_token, page_size, read_index_token
from rapsheet.service.api.validation import checked_game_id
from rapsheet.service.ledger.endings import waiting_for_sequencer
from rapsheet.service.ledger.signer import Published
from rapsheet.service.ledger.store import LedgerDamaged, LedgerRow
from rapsheet.service.locales import text
from rapsheet.v1 import ledger_service_pb2 as pb
from rapsheet.v1.game_service_pb2 import GetReceiptRequest, GetReceiptResponse

ENTRIES_AT_ONCE = 128


async def get_checkpoint(call: Call, request: pb.GetCheckpointRequest) -> pb.GetCheckpointResponse:
    call.require_reader()
    checkpoint, _, halted = await call.backend.signer.current()
    return pb.GetCheckpointResponse(
        note=checkpoint.note,
        verifier_key=await call.backend.signer.verifier_key(checkpoint),
        origin=checkpoint.origin,
        size=checkpoint.size,
        halted=halted,
    )


async def get_game_proof(call: Call, request: pb.GetGameProofRequest) -> pb.GetGameProofResponse:
    backend = call.backend
    rows = await find_entries(call, request.game_id)
    if len(rows) > 1:  # it has ended twice: prove the ending that an export has
        head_hash = (await load_outline(call, request.game_id)).head.head_hash
        rows = [row for row in rows if row.entry.head_hash == head_hash] or rows
    index, leaf, published = rows[0].number, leaf_of(rows[0].entry), await backend.signer.current()
    if (checkpoint := published.provable) is None or index >= checkpoint.size:
        raise _halted() if published.halted else not_in_ledger()
    hashes = await backend.ledger.span_hashes(inclusion_spans(index, checkpoint.size))
    if not is_included(leaf, index, checkpoint.size, checkpoint.root, hashes):
        raise LedgerDamaged("that entry is not under its checkpoint")
    return pb.GetGameProofResponse(
        proof=InclusionProof(index, hashes, checkpoint).text(),
        entry=leaf,
        verifier_key=await backend.signer.verifier_key(checkpoint),
        index=index,
    )


async def get_consistency_proof(
    call: Call, request: pb.GetConsistencyProofRequest
) -> pb.GetConsistencyProofResponse:
    call.require_reader()
    published = await call.backend.signer.current()
    old_size, new_size, size = request.old_size, request.new_size, published.checkpoint.size
    if not old_size <= new_size <= size:
        message = f"Set new_size from old_size to {size}, the size of the newest checkpoint."
        raise Invalid("BAD_TREE_SIZE", message, size=size)
    if new_size > _provable_size(published):
        raise _halted()
    hashes = await call.backend.ledger.span_hashes(consistency_spans(old_size, new_size))
    return pb.GetConsistencyProofResponse(hashes=hashes)


async def list_entries(call: Call, request: pb.ListEntriesRequest) -> pb.ListEntriesResponse:
    call.require_reader()
    count, published = page_size(request.page_size), await call.backend.signer.current()
    filters, size = f"entries {published.checkpoint.origin}", published.checkpoint.size
    start = read_index_token(request.page_token, filters, request.start_index)
    end = min(start + count, _provable_size(published))
    if end <= start < size:
        raise _halted()
    token = index_token(end, filters) if start < end < size else ""
    response = pb.ListEntriesResponse(next_page_token=token)
    for first in range(start, end, ENTRIES_AT_ONCE):
        rows = await call.backend.ledger.range(first, min(first + ENTRIES_AT_ONCE, end))
        response.entries.extend(map(_show_entry, rows))
        await call.backend.slicer.next_slice()
    return response


async def get_receipt(call: Call, request: GetReceiptRequest) -> GetReceiptResponse:
    read_at = monotonic()
    head = (await load_outline(call, request.game_id)).head
    await call.backend.events.wait_for_replicas(head.id, read_at)  # before it is signed
    seal = sign(call.backend.keyring.seal_key, head.id, head.version, head.head_hash)
    fields = seal._asdict()
    return GetReceiptResponse(**fields, key_id=key_id(seal.public_key), receipt=seal_line(seal))


def _show_entry(row: LedgerRow) -> pb.LedgerEntry:
    try:
        shown = read_leaf(row.number, leaf_of(row.entry))
    except ValueError:
        raise LedgerDamaged(f"entry {row.number} is of an unknown form") from None
    if row.entry.HasField("rated_result"):
        shown.rated_result.CopyFrom(row.entry.rated_result)
    return shown


def _provable_size(published: Published) -> int:
    return published.provable.size if published.provable else 0


def _halted() -> NotNow:
    message = text(
        "The store has lost entries that were signed, so the ledger's signing has stopped."
    )
    return NotNow("LEDGER_HALTED", message)


async def find_entries(call: Call, typed_id: str) -> list[LedgerRow]:
    """A game's entries in the ledger: at least one. It waits for a game that has just ended.

    A public game's log is not read, so its entries are found even if it is archived or gone.
    """
    call.require_reader()
    game_id, ledger = checked_game_id(typed_id), call.backend.ledger
    rows = await ledger.rows_of(game_id)
    if rows and not rows[0].entry.private:
        return rows
    if not (await load_outline(call, game_id)).head.finished and not rows:
        raise NotNow("NOT_FINISHED", text("A game enters the ledger when it ends; ask again then."))
    async for _ in waiting_for_sequencer(call.seconds_left):
        if rows := await ledger.rows_of(game_id):
            return rows
    raise not_in_ledger()


def not_in_ledger() -> NotNow:
    return NotNow("NOT_IN_LEDGER", text("The game is not under a checkpoint yet; ask again later."))
