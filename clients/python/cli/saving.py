"""Verifies a downloaded export, and saves it without ever replacing a good file by a bad one."""

import gzip
import os
import re
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from rapsheet.client.audit.evidence import proof_beside
from rapsheet.client.audit.files import parse_lines, read_lines
from rapsheet.client.audit.history import BAD_EXPORT, SealedHistory, read_history
from rapsheet.domain.audit import export
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.export import NotAnExport
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.domain.ledger.results import ResultReader
from rapsheet.domain.refusal import Unreadable
from rapsheet.support.files import is_special, write_atomically
from rapsheet.support.plugins import installed_games
from rapsheet.support.terminal import FAILURE, FINDING

EXTENSION = re.compile(r"(\.jsonl?)?(\.gz)?$")
REPLACED = "replaced"  # the folder, beside a file, that keeps its overwritten versions


class DownloadCheck(NamedTuple):
    problem: str = ""  # why the export does not hold, or cannot be read
    note: str = ""  # what could not be checked here
    exit_code: int = FINDING  # for a problem


class Download(NamedTuple):
    """An export as it came from a server, and what verifying it has shown."""

    text: str
    check: DownloadCheck
    has_secrets: bool
    history: SealedHistory | None = None  # if it holds


def check_download(text: str, game_id: str) -> Download:
    data, hashes = text.encode(), list[bytes]()
    lines, games = parse_lines(BytesIO(data)), installed_games()
    verdict = verify(lines, games, observe=lambda entry, _: hashes.append(entry.record.hash))
    private = verdict.private if verdict.status is Status.HOLDS else _has_secrets(text)
    try:
        if verdict.failure:
            raise verdict.failure
        if verdict.seal:
            history = SealedHistory(verdict.seal.game_id, hashes, verdict.seal.public_key)
        else:
            history = read_history(parse_lines(BytesIO(data)))
        if history.game_id != game_id:
            raise Cheating(None, "it is another game", game_id, history.game_id)
    except NotAnExport as error:
        return Download(text, DownloadCheck(f"cannot be verified: {error}", "", FAILURE), private)
    except BAD_EXPORT as failure:
        return Download(text, DownloadCheck(f"DOES NOT HOLD: {failure}"), private)
    note = ""
    if verdict.status is Status.UNREADABLE:
        note = f"Its chain, draws and seal hold, but its rules were not checked. {verdict.reason}"
    return Download(text, DownloadCheck(note=note), private, history)


def save_checked(download: Download, game_id: str, path: Path) -> tuple[DownloadCheck, Path]:
    """Saves an export at `path` if it holds, or else beside it as evidence. Returns where.

    It must also continue any history of its game that the file has. The evidence is named for its
    content, so that no later export replaces it.
    """
    text, check, private, history = download
    if history and (failure := _find_contradiction(history, path)):
        check = DownloadCheck(f"DOES NOT HOLD: {failure}")
    if check.problem and not is_special(path):
        mark = f"-failed-{digest(text.encode())}"
        path = path.with_name(EXTENSION.sub(rf"{mark}\g<0>", path.name, count=1))
    earlier = _history_in(path)
    continues = bool(earlier and earlier.game_id == game_id)
    kept = save(text, path, private=private, supersedes=continues)
    proof = proof_beside(path)
    if os.path.isfile(proof) and not is_special(path) and earlier != _history_in(path):  # noqa: PTH113
        # The proof belongs to the export that was replaced, so move it along.
        moved = proof_beside(kept) if kept else _place_for(proof)
        proof.replace(moved)
        kept = kept or moved
    return check._replace(note=f"{kept_note(kept)} {check.note}".strip()), path


def _has_secrets(text: str) -> bool:
    """Whether the export is of a private game, or of a running one as a seat sees it."""
    try:
        lines, reader = list(parse_lines(BytesIO(text.encode()))), ResultReader()
        records = [export.read_event(line).record for line in lines[1:-1]]
        for record in records:
            reader.see(record)
    except (*BAD_EXPORT, Unreadable):
        return True
    is_open = any(part.data for record in records for part in record.hidden)
    return reader.created.private or (is_open and not reader.finished)


def save(text: str, path: Path, *, private: bool = False, supersedes: bool = False) -> Path | None:
    """Writes the file atomically, and gzipped if its name ends in `.gz`.

    Unless the text `supersedes` the old content, that is first copied to the folder `replaced`, and
    the copy's path is returned. An old export or receipt may be the only evidence against a server.
    """
    data = gzip.compress(text.encode(), mtime=0) if path.suffix == ".gz" else text.encode()
    kept = None
    would_lose = path.exists() and not (supersedes or is_special(path))
    if would_lose and (old := path.read_bytes()) not in (b"", data):
        write_atomically(kept := _place_for(path), old, private=True)
    write_atomically(path, data, private=private)
    return kept


def kept_note(kept: Path | None) -> str:
    return f"The earlier file is kept as {kept}." if kept else ""


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


def _place_for(path: Path) -> Path:
    """The path at which to keep a file that is about to be replaced."""
    (folder := path.parent / REPLACED).mkdir(exist_ok=True)
    return folder / f"{digest(path.read_bytes())}-{path.name}"


def _history_in(path: Path) -> SealedHistory | None:
    try:
        return read_history(read_lines(path)) if path.is_file() else None
    except BAD_EXPORT:
        return None


def _find_contradiction(history: SealedHistory, path: Path) -> Cheating | None:
    if not (earlier := _history_in(path)) or earlier.game_id != history.game_id:
        return None
    if fork := history.fork_from(earlier, path):
        return fork
    if (count := len(history.hashes)) < len(earlier.hashes):
        return Cheating(count + 1, f"it is missing, but {path} has it", len(earlier.hashes), count)
    return None
