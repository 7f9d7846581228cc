"""Compares the sealed histories of one game, to find a fork: two that contradict each other."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rapsheet.client.audit.files import read_lines, verify_file
from rapsheet.domain.audit import export
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.seal import Seal, is_signed
from rapsheet.domain.audit.verify import Observer, Receipt, Status, Verdict
from rapsheet.domain.audit.witness import Witness
from rapsheet.domain.ledger.notes import TrustedKey
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState

BAD_EXPORT = (Cheating, export.Malformed, export.NotAnExport)


class SealedHistory(NamedTuple):
    game_id: str
    hashes: list[bytes]  # of each event
    public_key: bytes

    def fork_from(self, other: "SealedHistory", other_name: Path) -> Cheating | None:
        """The first event at which the two differ. None if one only continues the other."""
        for version, (ours, theirs) in enumerate(zip(self.hashes, other.hashes, strict=False), 1):
            if ours != theirs:
                key = "the same" if self.public_key == other.public_key else "another"
                what = f"a fork: {other_name} has another history of this game, sealed by {key} key"
                return Cheating(version, what, theirs, ours)
        return None


def read_history(lines: Iterator[object]) -> SealedHistory:
    """Checks an export's chain, draws and seal, which needs no rules. Raises a `BAD_EXPORT`."""
    witness, hashes = Witness(export.read_header(next(lines, None)).game_id), []
    for line in lines:
        if export.is_seal(line):
            seal = export.read_seal(line)
            break
        hashes.append(witness.see_record(export.read_event(line).record).record.hash)
    else:
        raise Cheating(None, "the file is cut off", "more, up to a seal", "the end of the file")
    if any(True for _ in lines):
        raise export.Malformed("the end of the file", "more after the seal")
    sealed = seal.game_id, seal.version, seal.head_hash
    if sealed != (witness.game_id, witness.version, witness.head_hash):
        raise Cheating(None, "the seal is for another history", witness.head_hash, seal.head_hash)
    if not is_signed(seal):
        raise Cheating(None, "the seal's signature is false", "one by its key", seal.signature)
    return SealedHistory(witness.game_id, hashes, seal.public_key)


def verify_with_history(
    path: Path,
    keys: Collection[TrustedKey],
    receipts: Collection[Receipt | Seal],
    observe: Observer,
    proof: Path | None = None,
) -> tuple[Verdict, SealedHistory | None]:
    """Verifies a file. Also gives its history, if that is sealed by one of `keys`, or any."""
    hashes = []

    def note(entry: Entry, table: TableState) -> None:
        hashes.append(entry.record.hash)
        observe(entry, table)

    verdict = verify_file(path, public_keys=keys, receipts=receipts, observe=note, proof=proof)
    history = None
    if verdict.seal and not verdict.failure:
        history = SealedHistory(verdict.seal.game_id, hashes, verdict.seal.public_key)
    elif verdict.status is Status.UNREADABLE and verdict.header and path.is_file():
        with suppress(*BAD_EXPORT):  # its rules are not installed, but a fork still shows
            history = read_history(read_lines(path))
    trusted = history and (not keys or history.public_key in [key for key, _ in keys])
    return verdict, history if trusted else None


class ForkFinder:
    """Fails a file that contradicts an earlier one of its game."""

    def __init__(self) -> None:
        self._seen: defaultdict[str, list[tuple[Path, SealedHistory]]] = defaultdict(list)

    def see(self, path: Path, history: SealedHistory, verdict: Verdict) -> None:
        earlier = self._seen[history.game_id]
        forks = (history.fork_from(other, name) for name, other in earlier)
        if fork := next(filter(None, forks), None):
            verdict.status, verdict.failure, verdict.reason = Status.FAILS, fork, ""
        earlier.append((path, history))
