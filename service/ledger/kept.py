"""Keeps signed checkpoints outside Redis, filed by origin, since a restored Redis forgets them."""

import asyncio
import fcntl
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rapsheet.domain.ledger.notes import SignedCheckpoint, parse_checkpoint
from rapsheet.service.core.telemetry import gauge, log
from rapsheet.service.ledger.store import LedgerDamaged
from rapsheet.service.log.archive import Archive, NumberedObjects
from rapsheet.support.object_store import Folder, make_private, replace_durably, sync_path

LEDGER_NOT_KEPT = gauge(
    "rapsheet_ledger_not_kept", "1 while checkpoints cannot be written to the data directory."
)


class KeptCheckpoints:
    """They go to the archive or, without one, to the data directory. Both are always read.

    Call `read`, check that the tree extends what it gives, and then `keep` the new checkpoint.
    """

    def __init__(self, archive: Archive, data_dir: Path) -> None:
        self._archive = archive
        self._series: dict[str, NumberedObjects] = {}  # in the archive, by origin
        self._file = CheckpointFile(data_dir)

    async def read(self, origin: str) -> list[SignedCheckpoint]:
        """The newest in each place."""
        found = [await asyncio.to_thread(self._file.read, origin)]
        if self._archive.id and origin:  # without a ledger there is none, nor a name to ask for
            found.append(await self._read_archived(origin))
        return [each for each in found if each]

    async def keep(self, checkpoint: SignedCheckpoint) -> bool:
        """False if another process has kept one since `read`."""
        if self._archive.id:
            return await self._series[checkpoint.origin].append(checkpoint.note.encode())
        return await asyncio.to_thread(self._file.keep, checkpoint)

    async def _read_archived(self, origin: str) -> SignedCheckpoint | None:
        """The newest. They are numbered objects, so that all replicas agree on their order."""
        new = NumberedObjects(self._archive, f"ledger/{file_name(origin)}", ".checkpoint")
        note = await (series := self._series.setdefault(origin, new)).newest()
        return None if note is None else _parse(note, origin, series.name(series.count))


class CheckpointFile:
    """One file for each origin, which a server's workers share. Every call blocks."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._last_read: bytes | None = None
        self._failing = False

    def read(self, origin: str) -> SignedCheckpoint | None:
        path = self._path(origin)
        note = self._last_read = _read_if_there(path)
        return None if note is None else _parse(note, origin, str(path))

    def keep(self, checkpoint: SignedCheckpoint) -> bool:
        """A folder that cannot be written stops no signing: it is logged, and counts as done."""
        try:
            kept = self._replace(self._path(checkpoint.origin), checkpoint.note.encode())
        except OSError as error:
            if not self._failing:
                advice = (
                    "Checkpoints cannot be kept in the data directory, so a restart of Redis and "
                    "all servers would begin a new origin. Give --archive or a --data-dir."
                )
                log.warning(advice, cause=str(error))
            self._failing, kept = True, True
        else:
            self._failing = False
        LEDGER_NOT_KEPT.set(self._failing)
        return kept

    def _replace(self, path: Path, note: bytes) -> bool:
        with locked_ledger_folder(self._data_dir):
            if _read_if_there(path) != self._last_read:
                return False
            replace_durably(path, note)
        return True

    def _path(self, origin: str) -> Path:
        return kept_path(self._data_dir, origin, ".checkpoint")


@contextmanager
def locked_ledger_folder(data_dir: Path) -> Iterator[None]:
    """Makes the folder if need be, and keeps other processes from writing to it."""
    if not (folder := data_dir / "ledger").exists():
        Folder(data_dir).prepare()
        folder.mkdir(exist_ok=True)
        make_private(data_dir, [folder.name])
        sync_path(data_dir)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def kept_path(data_dir: Path, origin: str, suffix: str) -> Path:
    return data_dir / "ledger" / f"{file_name(origin)}{suffix}"


def file_name(origin: str) -> str:
    return re.sub(r"\W", "-", origin, flags=re.ASCII)


def _read_if_there(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:  # a data directory that cannot be used stops no server
        return None


def _parse(note: bytes, origin: str, name: str) -> SignedCheckpoint:
    try:
        if (checkpoint := parse_checkpoint(note.decode())).origin == origin:
            return checkpoint
    except ValueError:
        pass
    raise LedgerDamaged(f"{name} is no checkpoint of this origin")
