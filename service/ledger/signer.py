"""Signs checkpoints, and never two that contradict each other."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rapsheet.domain.ledger.merkle import EMPTY_ROOT, consistency_spans, is_consistent
from rapsheet.domain.ledger.notes import (
    BadNote,
    SignedCheckpoint,
    parse_checkpoint,
    sign_checkpoint,
    verifier_key,
)
from rapsheet.domain.refusal import Unavailable
from rapsheet.service.core.errors import cause_of
from rapsheet.service.core.jobs import Job, is_outage
from rapsheet.service.core.telemetry import gauge, log
from rapsheet.service.ledger.kept import KeptCheckpoints
from rapsheet.service.ledger.store import LedgerDamaged, LedgerHead, LedgerStore
from rapsheet.service.locales import text
from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.service.players.keyring import SigningKeys

PAUSE_SECONDS = 2
CALLER_SECONDS = 3  # for which a caller waits for a new checkpoint, before it gets the last one

LEDGER_ENTRIES = gauge(
    "rapsheet_ledger_entries",
    "Entries under the ledger's newest checkpoint.",
    of_workers="livemostrecent",
)
LEDGER_HALTED = gauge("rapsheet_ledger_halted", "1 while no checkpoint can be signed.")


class Published(NamedTuple):
    checkpoint: SignedCheckpoint  # the newest
    # The newest that Redis's tree can prove. It differs only once signing has stopped.
    provable: SignedCheckpoint | None
    halted: bool = False


class CheckpointSigner:
    """Every replica signs for itself, so each checks the tree against all that it has served."""

    def __init__(
        self, ledger: LedgerStore, kept: KeptCheckpoints, keys: SigningKeys, key: Ed25519PrivateKey
    ) -> None:
        self.job = Job("signer", self._attempt, PAUSE_SECONDS)
        self._ledger = ledger
        self._keys = keys
        self._kept = kept
        self._key = key
        self._published: Published | None = None
        self._served: dict[str, SignedCheckpoint] = {}  # the newest of each origin
        self._seen: LedgerHead | None = None  # the `_tree` that `_published` is about
        self._failing = False  # for another cause than an outage of Redis
        self._next_attempt = asyncio.Event()  # is set once the attempt that begins next is over

    async def current(self) -> Published:
        """The checkpoint of the tree as it is now or, if that cannot be signed, the last one."""
        head = await self._ledger.head()
        if _tree(head) != self._seen and not self._failing:
            self.job.wake()
            with suppress(TimeoutError):
                async with asyncio.timeout(CALLER_SECONDS):
                    await self._next_attempt.wait()
        own = self._published
        own = own if own and own.checkpoint.origin == head.origin else None
        if own and (own.halted or _tree(head) == self._seen):
            return own
        # Another replica may have been able to keep a newer one.
        known = [*([own.checkpoint] if own else []), *_parse_all([head.signed])]
        if not known:
            message = text("No checkpoint has been signed yet; try again.")
            raise Unavailable("NO_CHECKPOINT", message)
        newest = max(known, key=lambda each: each.size)
        return Published(newest, newest)

    async def verifier_key(self, checkpoint: SignedCheckpoint) -> str:
        """The key that signed it: this replica's, unless the seal key has changed since."""
        keys = [self._key.public_key().public_bytes_raw()]
        if checkpoint != self._served.get(checkpoint.origin):
            others = (await self._keys.public_seal_keys()).values()
            keys = [*filter(checkpoint.is_signed_by, others), *keys]
        return verifier_key(checkpoint.origin, keys[0])

    async def _attempt(self) -> None:
        """Signs the tree if it has changed."""
        attempt, self._next_attempt = self._next_attempt, asyncio.Event()
        try:
            while (head := await self._ledger.head()).origin and _tree(head) != self._seen:
                if await self._publish(head.origin):
                    break
            self._failing = False
        except ArchiveUnavailable as outage:
            if not self._failing:
                message = "No new checkpoint can be kept, so none is signed."
                log.error(message, cause=cause_of(outage))
            self._failing = True
        except Exception as error:
            self._failing |= not is_outage(error)
            raise
        finally:
            attempt.set()
            LEDGER_HALTED.set(self._failing or bool(self._published and self._published.halted))

    async def _publish(self, origin: str) -> bool:
        """Signs the tree, or stops signing. False if something changed, so it must start again."""
        ledger, read_at = self._ledger, monotonic()
        kept = await self._kept.read(origin)
        head = await ledger.head()  # after those, so that an honest one is not behind them
        if head.origin != origin:
            return False
        served = [self._served[origin]] if origin in self._served else []
        if unmatched := await first_unmatched(ledger, head, [*kept, *served]):
            await self._halt(head, unmatched)
            return True
        await ledger.wait_for_replicas(read_at)
        checkpoint = sign_checkpoint(self._key, origin, head.size, head.root)
        is_new = head.size > max((each.size for each in kept), default=-1)
        if is_new and not await self._kept.keep(checkpoint):
            return False
        if checkpoint.note != head.signed:
            await ledger.record("signed", origin, checkpoint.note, head.size)
        if self._published and self._published.halted:
            log.info("The ledger is being signed again.", origin=origin)
        self._served[origin] = checkpoint
        self._published, self._seen = Published(checkpoint, checkpoint), _tree(head)
        LEDGER_ENTRIES.set(head.size)
        return True

    async def _halt(self, head: LedgerHead, unmatched: SignedCheckpoint) -> None:
        if not (self._published and self._published.halted):
            log.error(
                "Redis lacks ledger entries that were signed, so signing has stopped.",
                advice="Run `rapsheet ledger status`.",
                size=head.size,
                checkpoint=unmatched.note,
            )
        ledger, signed = self._ledger, _parse_all([head.signed])
        provable = [each for each in signed if await extends(ledger, head, each)]
        self._published = Published(unmatched, next(iter(provable), None), halted=True)
        if unmatched.note != head.unmatched:  # which stops the replicas that have not kept it
            await ledger.record("unmatched", head.origin, unmatched.note, unmatched.size)
        self._seen = _tree(head)


async def extends(ledger: LedgerStore, head: LedgerHead, checkpoint: SignedCheckpoint) -> bool:
    try:
        proof = await ledger.span_hashes(consistency_spans(checkpoint.size, head.size))
    except LedgerDamaged:
        return False
    return is_consistent(checkpoint.size, checkpoint.root, head.size, head.root, proof)


async def first_unmatched(
    ledger: LedgerStore, head: LedgerHead, kept: Sequence[SignedCheckpoint]
) -> SignedCheckpoint | None:
    """The largest of these checkpoints, and of Redis's own, that the tree does not extend."""
    known = {each[:3]: each for each in [*_parse_all([head.signed, head.unmatched]), *kept]}
    for checkpoint in sorted(known.values(), key=lambda each: -each.size):
        if not await extends(ledger, head, checkpoint):
            return checkpoint
    return None


def _tree(head: LedgerHead) -> LedgerHead:
    """The part of a head that decides what may be signed."""
    return head._replace(feeds=b"", signed="")


def _parse_all(notes: Sequence[str]) -> list[SignedCheckpoint]:
    try:
        return [parse_checkpoint(note) for note in notes if note]
    except BadNote:
        raise LedgerDamaged("its head has a checkpoint of an unknown form") from None


class LedgerStatus(NamedTuple):
    origin: str  # empty if there is no ledger yet
    size: int
    last_checkpoint: SignedCheckpoint | None
    halted: str  # why it may not be signed


async def read_ledger_status(ledger: LedgerStore, checkpoints: KeptCheckpoints) -> LedgerStatus:
    head, last, halted = await ledger.head(), None, ""
    try:
        kept = await checkpoints.read(head.origin)
        head = await ledger.head()
        if last := await first_unmatched(ledger, head, kept):
            halted = f"the ledger does not extend its checkpoint of {last.size:,} entries"
        else:
            kept += [parse_checkpoint(head.signed)] if head.signed else []
            last = max(kept, key=lambda each: each.size, default=None)
    except LedgerDamaged as damage:
        halted = damage.what
        with suppress(BadNote):  # if a kept one is damaged, a new origin names Redis's
            last = parse_checkpoint(head.signed)
    return LedgerStatus(head.origin, head.size, last, halted)


def last_checkpoint_note(status: LedgerStatus, key: Ed25519PrivateKey) -> str:
    """What a new origin's first entry names. If nothing was signed, that is the empty tree."""
    return (status.last_checkpoint or sign_checkpoint(key, status.origin, 0, EMPTY_ROOT)).note
