"""Checks a checkpoint's signature, and that it extends the one before."""

from collections.abc import Collection
from contextlib import aclosing, suppress

from rapsheet.client.aio import AsyncClient
from rapsheet.client.monitor.findings import LedgerFinding
from rapsheet.domain.ledger.leaves import read_leaf
from rapsheet.domain.ledger.merkle import is_consistent
from rapsheet.domain.ledger.notes import (
    BadNote,
    SignedCheckpoint,
    TrustedKey,
    parse_checkpoint,
    parse_verifier_key,
)
from rapsheet.domain.refusal import Invalid, NotNow
from rapsheet.v1.ledger_service_pb2 import GetCheckpointResponse


def read_checkpoint(
    served: GetCheckpointResponse, trusted: Collection[TrustedKey]
) -> tuple[SignedCheckpoint, list[TrustedKey]] | LedgerFinding:
    """The checkpoint, and the keys that have signed it. It does not check the keys' origins."""
    evidence = {"checkpoint": served.note, "verifier_key": served.verifier_key}
    try:
        checkpoint = parse_checkpoint(served.note)
        keys = trusted or [parse_verifier_key(served.verifier_key)]
    except BadNote as error:
        return LedgerFinding("bad_checkpoint", f"the answer is malformed: {error}", evidence)
    signers = [key for key in keys if checkpoint.is_signed_by(key.public_key)]
    if not (signers and (trusted or signers[0].is_for(checkpoint.origin))):
        whose = "a key that you trust" if trusted else "the server's key"
        return LedgerFinding("bad_checkpoint", f"the checkpoint is not signed by {whose}", evidence)
    return checkpoint, signers


def find_other_origin(new: SignedCheckpoint, signers: list[TrustedKey]) -> LedgerFinding | None:
    """A finding, unless one of the keys is trusted for the checkpoint's origin."""
    if any(key.is_for(new.origin) for key in signers):
        return None
    pinned = " or ".join(sorted({key.origin for key in signers}))
    what = f"the origin is {new.origin}, and your verifier key is for {pinned}"
    return LedgerFinding("new_origin", what, {"checkpoint": new.note})


async def find_break(
    client: AsyncClient, old: SignedCheckpoint, new: SignedCheckpoint
) -> LedgerFinding | None:
    """A finding, unless the new checkpoint extends the old one."""
    evidence = {"earlier_checkpoint": old.note, "checkpoint": new.note}
    if new.origin != old.origin:
        what = f"the origin has changed from {old.origin} to {new.origin}"
        if named := await _named_checkpoint(client):
            evidence["named_checkpoint"] = named.note
        if not named or named.origin != old.origin:
            return LedgerFinding("new_origin", f"{what}, which does not name the old one", evidence)
        if named.size < old.size or (named.size == old.size and named.root != old.root):
            what += ", which passes over a checkpoint that was served"
        return LedgerFinding("new_origin", what, evidence)
    if new.size < old.size:
        what = f"the ledger has shrunk from {old.size:,} entries to {new.size:,}"
        return LedgerFinding("rolled_back", what, evidence)
    if not await leads_to(client, old.size, old.root, new):
        what = f"the checkpoint of {new.size:,} entries does not extend that of {old.size:,}"
        return LedgerFinding("contradiction", what, evidence)
    return None


async def leads_to(client: AsyncClient, size: int, root: bytes, new: SignedCheckpoint) -> bool:
    """Whether the server can prove that its checkpoint extends the tree of this size and root."""
    proof: list[bytes] = []
    with suppress(Invalid, NotNow):  # it has no proof to give
        if 0 < size < new.size:
            proof = await client.get_consistency_proof(size, new.size)
    return is_consistent(size, root, new.size, new.root, proof)


async def _named_checkpoint(client: AsyncClient) -> SignedCheckpoint | None:
    async with aclosing(client.list_entries(page_size=1)) as entries:
        with suppress(ValueError, NotNow):
            if first := await anext(entries, None):
                return parse_checkpoint(read_leaf(0, first.entry).previous_checkpoint)
    return None
