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
from rapsheet.domain.audit.cheating import Cheating
from rapsheet.domain.audit.verify import Status, verify
from rapsheet.plugins import installed_games

EXTENSION = re.compile(r"(\.jsonl?)?(\.gz)?$")


class DownloadCheck(NamedTuple):
    problem: str = ""  # why the export does not hold
    note: str = ""  # what could not be checked here


def check_download(text: str, game_id: str, replaces: Path | None = None) -> DownloadCheck:
    """Verifies an export, and that it continues any history of its game in the file `replaces`."""
    data = text.encode()
    verdict = verify(parse_lines(BytesIO(data)), installed_games())
    try:
        if verdict.failure:
            raise verdict.failure
        history = read_history(parse_lines(BytesIO(data)))
        if history.game_id != game_id:
            raise Cheating(None, "it is another game", game_id, history.game_id)
        if replaces and replaces.is_file():
            _require_continues(history, replaces)
    except BAD_EXPORT as failure:
        return DownloadCheck(problem=f"DOES NOT HOLD: {failure}")
    if verdict.status is Status.UNREADABLE:
        checked = "Its chain, draws and seal hold, but its rules were not checked."
        return DownloadCheck(note=f"{checked} {verdict.reason}")
    return DownloadCheck()


def save_checked(text: str, game_id: str, path: Path) -> tuple[DownloadCheck, Path]:
    """Saves an export at `path` if it holds, or else beside it as evidence. Returns where.

    The evidence is named for its content, so that no later export replaces it.
    """
    check = check_download(text, game_id, replaces=path)
    if check.problem and not _is_special(path):
        mark = f"-failed-{sha256(text.encode()).hexdigest()[:12]}"
        path = path.with_name(EXTENSION.sub(rf"{mark}\g<0>", path.name, count=1))
    elif os.path.lexists(proof_beside(path)) and not _is_special(path) and not _holds(path, text):
        proof_beside(path).unlink()  # it is that of the export which is replaced
    save(text, path)
    return check, path


def _holds(path: Path, text: str) -> bool:
    """Whether the file has just this export."""
    try:
        return read_history(read_lines(path)) == read_history(parse_lines(BytesIO(text.encode())))
    except BAD_EXPORT:
        return False


def save(text: str, path: Path) -> None:
    """Writes the file, gzipped if its name ends in `.gz`. A failure leaves the old file intact."""
    data = gzip.compress(text.encode(), mtime=0) if path.suffix == ".gz" else text.encode()
    if _is_special(path):
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".rapsheet-{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_special(path: Path) -> bool:
    """Whether it is a pipe or a device, which is written to and never replaced."""
    return path.exists() and not path.is_file()


def _require_continues(history: SealedHistory, path: Path) -> None:
    try:
        earlier = read_history(read_lines(path))
    except BAD_EXPORT:
        return
    if earlier.game_id != history.game_id:
        return
    if fork := history.fork_from(earlier, path):
        raise fork
    if (count := len(history.hashes)) < len(earlier.hashes):
        raise Cheating(count + 1, f"it is missing, but {path} has it", len(earlier.hashes), count)
