"""Verifies an export: its events, their readable forms, its seal, and an auditor's receipts."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from msgspec.json import encode

from rapsheet.domain.audit import export
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.export import EventLine, Header, Malformed, NotAnExport
from rapsheet.domain.audit.log_verifier import LogVerifier
from rapsheet.domain.audit.seal import Seal, is_signed, key_id
from rapsheet.domain.audit.witness import Witness
from rapsheet.domain.catalog import Catalog
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import Entry
from rapsheet.domain.table.state import TableState
from rapsheet.v1.table_pb2 import GameStarted

Observer = Callable[[Entry, TableState], None]
END = object()


class Receipt(NamedTuple):
    """A version and its hash, as a server gave them to a client. The log must agree with it."""

    version: int
    hash: bytes


class Status(Enum):
    """The outcome of a verification, from best to worst."""

    HOLDS = "holds"
    UNFINISHED = "unfinished"
    UNREADABLE = "unreadable"
    FAILS = "fails"


EXIT_CODES = {Status.HOLDS: 0, Status.FAILS: 1, Status.UNREADABLE: 2, Status.UNFINISHED: 3}


def exit_code(statuses: Iterable[Status]) -> int:
    """The exit code of the worst status."""
    return EXIT_CODES[max(statuses, key=list(Status).index)]


@dataclass
class Verdict:
    """The result of `verify`. If the export does not hold, the figures say how far it got."""

    status: Status = Status.UNREADABLE
    header: Header | None = None
    version: int = 0
    head_hash: bytes = b""
    draws: int = 0
    rules_checked_to: int = 0
    seal: Seal | None = None
    failure: Cheating | None = None  # why it fails
    reason: str = ""  # why it is unreadable
    started_at_once: bool = False  # an arranged game that started without client seeds
    private: bool = False
    ledger_index: int | None = None  # the game's index in the ledger, if a proof was checked
    checkpoint: str = ""  # the checkpoint in that proof


def verify(
    lines: Iterable[object],
    catalog: Catalog,
    *,
    public_keys: Collection[bytes] = (),
    receipts: Collection[Receipt] = (),
    observe: Observer = lambda entry, table: None,
) -> Verdict:
    """Verifies an export's parsed lines, in one pass. `observe` gets each event that passes.

    With no `public_keys`, any key may have sealed it.
    """
    verdict = Verdict()
    try:
        _check_all(iter(lines), catalog, receipts, observe, verdict)
        _check_trusted_key(verdict.seal, public_keys)
    except Cheating as failure:
        verdict.status, verdict.failure = Status.FAILS, failure
    except NotAnExport as error:
        verdict.reason = str(error)
    except Unreadable as error:
        verdict.reason = f"{error.message} A newer release, or the game's own package, may."
    except Exception as error:  # a fault in a plug-in must not stop the other files
        verdict.status, verdict.reason = Status.UNREADABLE, f"the check has failed: {error!r}"
    return verdict


def _check_all(
    lines: Iterator[object],
    catalog: Catalog,
    receipts: Collection[Receipt],
    observe: Observer,
    verdict: Verdict,
) -> None:
    with _well_formed("the header"):
        header = verdict.header = export.read_header(next(lines, None))
    verifier = LogVerifier(catalog, header.game_id)
    witness = verifier.witness
    while True:
        try:
            if (line := next(lines, END)) is END or export.is_seal(line):
                break
            event = export.read_event(line)
        except Malformed as error:
            version = None if witness.finished else witness.version + 1
            raise _malformed(version, "the line", error) from None
        entry, table = verifier.see(event.record)
        _check_line(event, entry, header, table)
        _check_receipts(witness, receipts)
        verdict.version, verdict.head_hash = witness.version, witness.head_hash
        verdict.draws, verdict.private = witness.draws, table.config.created.private
        if isinstance(entry.payload, GameStarted):
            verdict.started_at_once = table.seating.arranged and not entry.envelope.actor
        verdict.rules_checked_to = verifier.referee.checked if verifier.referee else 0
        observe(entry, table)

    if line is END:
        version = None if witness.finished else witness.version + 1
        raise Cheating(version, "the file is cut off", "more, up to a seal", "the end of the file")
    with _well_formed("the seal"):
        seal = export.read_seal(line)
        if next(lines, END) is not END:
            raise Malformed("the end of the file", "more after the seal")
    _check_seal(seal, witness)
    verifier.close()
    _check_ending(witness, receipts)
    verdict.seal = seal
    verdict.status = Status.HOLDS if witness.finished else Status.UNFINISHED


@contextmanager
def _well_formed(part: str) -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise _malformed(None, part, error) from None


def _malformed(version: int | None, part: str, error: Malformed) -> Cheating:
    return Cheating(version, f"{part} is malformed", error.expected, error.found)


def _check_line(event: EventLine, entry: Entry, header: Header, table: TableState) -> None:
    version = entry.envelope.version
    if event.version != version:
        raise Cheating(version, "its line has another version", version, event.version)
    if header.game_type != table.rules.name:
        raise Cheating(None, "the header names another game", table.rules.name, header.game_type)
    try:
        readable = export.readable_form(entry)
    except Exception as error:  # protobuf's JSON has many ways to refuse a forged `Any`
        raise Cheating(version, "its bytes do not parse", "known messages", error) from None
    if readable == event.readable and encode(readable) == encode(event.readable):
        return  # as nearly always; the search for a difference is ten times as slow
    if difference := _difference(readable, event.readable, "readable"):
        path, expected, found = difference
        raise Cheating(version, f"{path} differs from its bytes", expected, found)


def _difference(expected: object, found: object, path: str) -> tuple[str, str, str] | None:
    """Where two JSON values first differ. Python's `==` would not do: it takes true for 1."""
    if isinstance(expected, dict) and isinstance(found, dict) and expected.keys() == found.keys():
        pairs = [(value, found[key], f"{path}.{key}") for key, value in expected.items()]
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        pairs = [(value, found[index], f"{path}[{index}]") for index, value in enumerate(expected)]
    elif expected == found and isinstance(expected, bool) == isinstance(found, bool):
        return None
    else:
        return path, json.dumps(expected), json.dumps(found)
    return next(filter(None, (_difference(*pair) for pair in pairs)), None)


def _check_receipts(witness: Witness, receipts: Collection[Receipt]) -> None:
    for version, event_hash in receipts:
        if version == witness.version and event_hash != witness.head_hash:
            what = "the history up to here contradicts your receipt"
            raise Cheating(version, what, event_hash, witness.head_hash)


def _check_seal(seal: Seal, witness: Witness) -> None:
    if seal.game_id != witness.game_id:
        raise Cheating(None, "the seal is another game's", witness.game_id, seal.game_id)
    if not is_signed(seal):
        raise Cheating(None, "the seal's signature is false", "one by its key", seal.signature)
    if seal.version != witness.version:
        what = "it is missing" if seal.version > witness.version else "the seal does not cover it"
        version = min(seal.version, witness.version) + 1
        raise Cheating(version, what, f"{seal.version} events, as sealed", witness.version)
    if seal.head_hash != witness.head_hash:
        raise Cheating(None, "the seal is for another history", witness.head_hash, seal.head_hash)


def _check_ending(witness: Witness, receipts: Collection[Receipt]) -> None:
    missing, end = witness.version + 1, "the end of the log"
    if witness.seed and not witness.finished:
        raise Cheating(missing, "it is missing", "the game's end, as its seed is open", end)
    for version, _ in receipts:
        if version >= missing:
            raise Cheating(missing, "it is missing", f"events up to your receipt's {version}", end)


def _check_trusted_key(seal: Seal | None, public_keys: Collection[bytes]) -> None:
    if seal and public_keys and seal.public_key not in public_keys:
        trusted = " or ".join(f"key {key_id(key)}" for key in public_keys)
        found = f"key {key_id(seal.public_key)}"
        raise Cheating(None, "the seal is not by a key that you trust", trusted, found)
