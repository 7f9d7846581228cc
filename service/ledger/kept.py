"""Keeps signed checkpoints outside Redis, filed by origin, since a restored Redis forgets them."""

import asyncio
import fcntl
import re
from pathlib import Path

from rapsheet.domain.ledger.notes import SignedCheckpoint, parse_checkpoint
from rapsheet.object_store import ObjectStore, sync_path
from rapsheet.service.store.archive import Archive
from rapsheet.service.store.ledger import LedgerDamaged
from rapsheet.service.telemetry import metrics
from rapsheet.service.telemetry.logging import log


class KeptCheckpoints:
    """They go to the archive or, without one, to the data directory. Both are always read.

    Call `read`, check that the tree extends what it gives, and then `keep` the new checkpoint.
    """

    def __init__(self, archive: Archive, data_dir: Path) -> None:
        self._archive = ArchivedCheckpoints(archive) if archive.id else None
        self._file = CheckpointFile(data_dir / "ledger")

    async def read(self, origin: str) -> list[SignedCheckpoint]:
        """The newest in each place."""
        found = [await asyncio.to_thread(self._file.read, origin)]
        if self._archive:
            found.append(await self._archive.read(origin))
        return [each for each in found if each]

    async def keep(self, checkpoint: SignedCheckpoint) -> bool:
        """False if another process has kept one since `read`."""
        if self._archive:
            return await self._archive.keep(checkpoint)
        return await asyncio.to_thread(self._file.keep, checkpoint)


class ArchivedCheckpoints:
    """A numbered object for each. Only one replica can create a number, which orders them all."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._newest: dict[str, tuple[int, bytes]] = {}  # each origin's number and note

    async def read(self, origin: str) -> SignedCheckpoint | None:
        def search(objects: ObjectStore) -> tuple[int, bytes]:
            """Doubles its step until it is past the newest, and then halves it."""
            (number, note), step, rising = self._newest.get(origin, (0, b"")), 1, True
            while step:
                if (found := objects.get(_object_name(origin, number + step))) is None:
                    rising = False
                else:
                    number, note = number + step, found
                step = step * 2 if rising else step // 2
            return number, note

        await self._archive.probe()  # an empty folder under a lost mount would have none
        number, note = self._newest[origin] = await self._archive.call(search)
        return _parse(note, origin, _object_name(origin, number)) if number else None

    async def keep(self, checkpoint: SignedCheckpoint) -> bool:
        origin, note = checkpoint.origin, checkpoint.note.encode()
        number = self._newest[origin][0] + 1

        def create(objects: ObjectStore) -> bytes | None:
            objects.create(_object_name(origin, number), note, exclusive=True)
            return objects.get(_object_name(origin, number))

        if await self._archive.call(create) != note:
            return False
        await self._archive.probe()
        self._newest[origin] = number, note
        return True


class CheckpointFile:
    """One file for each origin, which a server's workers share. Every call blocks."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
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
                    "Checkpoints cannot be kept in the data directory, so after a restart this "
                    "server would not notice a restored Redis. Give --archive or a --data-dir."
                )
                log.warning(advice, cause=str(error))
            self._failing, kept = True, True
        else:
            self._failing = False
        metrics.LEDGER_NOT_KEPT.set(self._failing)
        return kept

    def _replace(self, path: Path, note: bytes) -> bool:
        if not self._folder.exists():
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(exist_ok=True)
            sync_path(self._folder.parent)
        with (self._folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if _read_if_there(path) != self._last_read:
                return False
            with (draft := self._folder / "draft").open("wb") as file:
                file.write(note)
            sync_path(draft)
            draft.replace(path)
            sync_path(self._folder)
        return True

    def _path(self, origin: str) -> Path:
        return self._folder / f"{_file_name(origin)}.checkpoint"


def _file_name(origin: str) -> str:
    return re.sub(r"\W", "-", origin, flags=re.ASCII)


def _object_name(origin: str, number: int) -> str:
    return f"ledger/{_file_name(origin)}/{number:012}.checkpoint"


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
