"""Reads an export in any Unicode encoding, gzipped or not, with any JSON whitespace.

It also reads a game's object from an archive.
"""

import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Collection, Generator, Iterator
from contextlib import ExitStack, closing
from math import inf
from pathlib import Path
from typing import IO, Any

from rapsheet.client.audit.evidence import (
    check_proof,
    check_signed_receipt,
    export_beside,
    proof_beside,
    read_proof,
)
from rapsheet.client.audit.keys import AnyKey, read_key
from rapsheet.domain.audit import export
from rapsheet.domain.audit.archive_format import MAGIC as ARCHIVE_MAGIC
from rapsheet.domain.audit.archive_format import BadObject, parse_game
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.export import NO_HEADER, Malformed, NotAnExport, read_seal
from rapsheet.domain.audit.seal import Seal
from rapsheet.domain.audit.verify import Observer, Receipt, Status, Verdict, verify
from rapsheet.domain.ledger.notes import BadNote
from rapsheet.domain.refusal import Unreadable
from rapsheet.domain.table.entry import read_entry
from rapsheet.domain.table.evolve import read_opening
from rapsheet.support.plugins import installed_games

STANDARD_INPUT = Path("-")
MAX_LINE_CHARS = 4 * 2**20  # one JSON value, with the blank space before it
MAX_NESTING = 64
MAX_UNPACKED_BYTES = 64 * 2**20  # guards against gzip bombs
GZIP_MAGIC = b"\x1f\x8b"
BLANKS = re.compile(r"[ \t\r\n]*")

TOO_LONG = f"it has a line of more than {MAX_LINE_CHARS:,} characters"
TOO_DEEP = f"it nests more than {MAX_NESTING} levels deep"
TOO_LARGE = f"it unpacks to more than {MAX_UNPACKED_BYTES:,} bytes; if you trust it, gunzip it"


def verify_file(
    path: Path | str,
    *,
    public_keys: Collection[AnyKey] = (),
    receipts: Collection[Receipt | Seal] = (),
    observe: Observer = lambda entry, table: None,
    proof: Path | str | None = None,
) -> Verdict:
    """Verifies an export as `rapsheet verify` does. Never raises, whatever the file holds.

    A public key is a seal key's bytes, or text as `--public-key` takes it: a verifier key also pins
    the ledger's origin. `proof` is the file of a ledger proof; by default the one beside the
    export, if there is one. A signed receipt comes from `read_receipt`.
    """
    path, keys = export_beside(Path(path)), [read_key(each) for each in public_keys]
    seal_keys = [key.public_key for key in keys]
    signed = [each for each in receipts if isinstance(each, Seal)]
    plain = [Receipt(r.version, r.head_hash) if isinstance(r, Seal) else r for r in receipts]
    lines, games = read_lines(path), installed_games()
    verdict = verify(lines, games, public_keys=seal_keys, receipts=plain, observe=observe)
    proof_file = Path(proof or proof_beside(path))
    try:
        if verdict.header:  # check them even if the log failed: a forged receipt is no evidence
            for receipt in signed:
                check_signed_receipt(receipt, verdict.header.game_id, seal_keys)
        if verdict.seal and not verdict.failure and (proof or os.path.lexists(proof_file)):
            check_proof(read := read_proof(proof_file), verdict.seal, verdict.private, keys)
            verdict.ledger_index, verdict.checkpoint = read.entry_index, read.checkpoint.note
    except Cheating as failure:
        verdict.status, verdict.failure = Status.FAILS, failure
    except BadNote as error:
        verdict.status = Status.UNREADABLE
        verdict.reason = f"its ledger proof {proof_file} is unreadable: {error}"
    return verdict


def read_receipt(path: Path | str) -> Seal:
    """Reads a signed receipt: a seal's line, or GetReceipt's JSON. Raises `ValueError`."""
    first, *others = read_receipts(path)
    if others:
        raise ValueError(f"it has {1 + len(others)} receipts; `read_receipts` reads them all")
    return first


def read_receipts(path: Path | str) -> list[Seal]:
    """Reads a file of one or more signed receipts. Raises `ValueError`."""
    try:
        with closing(read_lines(Path(path))) as lines:
            return [read_seal(_unwrapped(line)) for line in lines]
    except (NotAnExport, Malformed, Unreadable, RecursionError) as error:
        raise ValueError("it is no JSON" if str(error) == NO_HEADER else str(error)) from None


def _unwrapped(line: object) -> object:
    if isinstance(line, dict) and isinstance(line.get("receipt"), str):
        return json.loads(line["receipt"])
    return line


def read_lines(path: Path) -> Generator[object, None, None]:
    """Yields each JSON value in a file, or in standard input for `-`."""
    if path == STANDARD_INPUT and sys.stdin is None:
        raise NotAnExport("standard input is closed")
    try:
        with ExitStack() as stack:
            if path == STANDARD_INPUT:
                yield from parse_lines(sys.stdin.buffer)
            else:
                yield from parse_lines(stack.enter_context(path.open("rb")))
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise NotAnExport("its gzip data is damaged or cut off") from None
    except OSError as error:
        raise NotAnExport(f"it cannot be read: {error.strerror or error}") from None


def parse_lines(file: IO[bytes]) -> Iterator[object]:
    start, whole = _peek(file)
    if start.startswith(GZIP_MAGIC):
        start, whole = _peek(gzip.GzipFile(fileobj=whole), MAX_UNPACKED_BYTES)
    if start == ARCHIVE_MAGIC[:4]:
        rest = whole.read(len(ARCHIVE_MAGIC))
        if rest != ARCHIVE_MAGIC:
            raise NotAnExport(NO_HEADER)
        yield from lines_of_archived_game(rest + whole.read())
    else:
        encoding = json.detect_encoding(start)
        yield from _json_values(io.TextIOWrapper(whole, encoding, errors="replace", newline=""))


def _json_values(text: IO[str]) -> Iterator[object]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_duplicates)
    window, start, exhausted, first = "", 0, False, True
    while True:
        # Keep a whole line's worth of text buffered, so that no value is parsed twice.
        if not exhausted and len(window) - start <= MAX_LINE_CHARS:
            more = text.read(2 * MAX_LINE_CHARS)
            window, start, exhausted = window[start:] + more, 0, len(more) < 2 * MAX_LINE_CHARS
        blanks = BLANKS.match(window, start)
        begin = blanks.end() if blanks else start
        if begin - start > MAX_LINE_CHARS:
            raise NotAnExport(TOO_LONG)
        if begin == len(window):
            if first:
                raise NotAnExport("it is empty")
            return
        try:
            value, end = decoder.raw_decode(window, begin)
        except RecursionError:
            raise NotAnExport(TOO_DEEP) from None
        except (ValueError, Malformed) as error:
            raise _parse_error(error, window[begin:], first) from None
        if end - start > MAX_LINE_CHARS:
            raise NotAnExport(TOO_LONG)
        brackets = window.count("{", begin, end) + window.count("[", begin, end)
        if brackets > MAX_NESTING and _nests_deeper(value, MAX_NESTING):
            raise NotAnExport(TOO_DEEP)
        yield value
        start, first = end, False


def _peek(file: Any, limit: float = inf) -> tuple[bytes, IO[bytes]]:
    # `file` is buffered itself, so `peek` gets all four bytes even from a slow pipe.
    buffered = io.BufferedReader(_LimitedReader(file, limit))
    return buffered.peek(4)[:4], buffered


class _LimitedReader(io.RawIOBase):
    """Reads at most `limit` bytes from a file, and leaves it open when closed."""

    def __init__(self, file: io.BufferedIOBase, limit: float) -> None:
        self._file = file
        self._remaining = limit

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(buffer)
        self._remaining -= count
        if self._remaining < 0:
            raise NotAnExport(TOO_LARGE)
        return count


def _parse_error(error: Exception, rest: str, first: bool) -> Exception:
    line = rest.partition("\n")[0]
    if len(line) > MAX_LINE_CHARS:
        return NotAnExport(TOO_LONG)
    if first:
        return NotAnExport(NO_HEADER)
    return error if isinstance(error, Malformed) else Malformed("a whole JSON value", line[:80])


def _without_duplicates(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise Malformed("each key once", ", ".join(key for key, _ in pairs))
    return fields


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not levels or any(_nests_deeper(item, levels - 1) for item in items)


def lines_of_archived_game(unzipped: bytes) -> Iterator[object]:
    """Reads an archived game as if it were an export, so that one verifier checks both."""
    try:
        _, records, seal = parse_game(unzipped)
    except BadObject as error:
        raise export.NotAnExport(
            f"it is no archived game that this release reads: {error}"
        ) from None
    game_type, _, _ = read_opening(installed_games(), records[0])
    yield json.loads(export.header_line(export.Header(seal.game_id, game_type.rules.name)))
    for record in records:
        entry = read_entry(record, game_type.events)
        try:
            line = export.event_line(entry)
        except Exception as error:  # protobuf's JSON has many ways to refuse a forged `Any`
            raise export.Malformed("known messages", error) from None
        yield json.loads(line)
    yield json.loads(export.seal_line(seal))
