"""Reads and writes the archive's objects, in threads. A read is checked against Redis's hash."""

import asyncio
import gzip
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from cachetools import TTLCache
from prometheus_client import Counter

from rapsheet.domain.audit.archive_format import BadObject, checksum_of
from rapsheet.domain.refusal import Unavailable, Unreadable
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.core.telemetry import gauge, log
from rapsheet.support.object_store import ObjectStore, open_objects

THREADS = 16
READ_SECONDS = 10
WRITE_SECONDS = 60
# Parsed objects are kept briefly, since a game is read a page or a commit at a time.
CACHE_SECONDS = 10
CACHE_BYTES = 16 * 2**20  # unzipped

Result = TypeVar("Result")

ARCHIVE_WRITTEN_BYTES = Counter("rapsheet_archive_written_bytes", "Bytes written to the archive.")
ARCHIVE_DAMAGED_READS = Counter(
    "rapsheet_archive_damaged_reads", "Reads that found an archived object missing or changed."
)
ARCHIVE_UNAVAILABLE = gauge("rapsheet_archive_unavailable", "1 while the archive does not answer.")


class ArchiveUnavailable(StoreUnavailable):
    """The archive gave no answer. Like an outage of Redis, this is waited out."""

    place = "the archive"

    def __init__(self, cause: Exception) -> None:
        message = "This is in the archive, which cannot be reached just now; try later."
        Unavailable.__init__(self, "ARCHIVE_UNAVAILABLE", message)
        self.cause = cause


class ArchiveDamaged(Unreadable):
    """An object is missing or changed. `cause` names it, for the operator."""

    def __init__(self, name: str, fault: str) -> None:
        super().__init__("an object of the archive that is missing or changed")
        self.cause = f"the archive's object {name} {fault}"


class OtherArchive(OSError):
    """The store answers, but lacks the object that ties it to this Redis."""


def id_name(archive_id: str) -> str:
    return f"ids/{archive_id}"


class Archive:
    """Until `open` is called, every call raises `ArchiveUnavailable`."""

    def __init__(self) -> None:
        self.location = ""
        self.id = ""  # from Redis; empty if that has never had an archive
        self.away = False
        self.needs_check = False  # this process will write, and has yet to try the store out
        self._objects: ObjectStore | None = None
        # Threads of its own, so that a store that hangs holds up nothing else.
        self._threads = ThreadPoolExecutor(THREADS, "archive")
        self._reads: dict[str, asyncio.Task[Any]] = {}
        self._failure: Exception | None = None  # why the last read or probe failed
        self._cache: TTLCache[str, tuple[Any, int]] = TTLCache(
            CACHE_BYTES, CACHE_SECONDS, getsizeof=lambda kept: min(kept[1], CACHE_BYTES)
        )

    def open(self, location: str) -> None:
        self.location, self._objects = location, open_objects(location)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def read(self, name: str, checksum: str, parse: Callable[[bytes], Result]) -> Result:
        """What `parse` makes of the unzipped object. Callers share it, and must not change it."""
        kept: tuple[Result, int] | None = self._cache.get(name)
        if kept is None:
            # In an outage one read tries, and the rest are refused at once rather than pile up.
            if self._failure and self._reads and name not in self._reads:
                raise ArchiveUnavailable(self._failure)
            if (task := self._reads.get(name)) is None:
                task = self._reads[name] = asyncio.create_task(self._fetch(name, checksum, parse))
                # Retrieve its error, or asyncio logs it if every caller has left by then.
                task.add_done_callback(lambda done: done.cancelled() or done.exception())
            kept = await asyncio.shield(task)
        return kept[0]

    async def write(self, name: str, data: bytes) -> None:
        """Returns once the object is durable, and has been read back from the right archive."""

        def write_and_read_back(objects: ObjectStore) -> None:
            objects.create(name, data)
            # Check here, or the write and the read could both go to an unmounted mount point.
            self._require_own(objects)
            if (found := objects.get(name)) is None:
                raise OSError(f"{name} was written, but cannot be read back")
            if found != data:
                raise ArchiveDamaged(name, "has other bytes than were written; delete it")

        await self.call(write_and_read_back, WRITE_SECONDS)
        ARCHIVE_WRITTEN_BYTES.inc(len(data))

    async def probe(self) -> None:
        """Raises `ArchiveUnavailable` unless the store answers, and is this Redis's archive."""
        await self._read_from_store(self._require_own)

    async def call(
        self, work: Callable[[ObjectStore], Result], seconds: float | None = READ_SECONDS
    ) -> Result:
        """Runs `work` in a thread. An outage is logged once, by `set_away`."""
        try:
            if self._objects is None:
                raise OSError("this process was started without --archive")
            async with asyncio.timeout(seconds):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._threads, work, self._objects)
        except OSError as error:
            cause = error if str(error) else OSError(f"no answer in {seconds} seconds")
            raise ArchiveUnavailable(cause) from None

    def set_away(self, cause: Exception | None) -> None:
        """Logs the beginning and, with None, the end of an outage."""
        if cause and not self.away:
            log.error("The archive cannot be used.", archive=self.location, cause=str(cause))
        elif self.away and not cause:
            log.info("The archive can be used again.")
        self.away = cause is not None
        ARCHIVE_UNAVAILABLE.set(self.away)

    async def _fetch(
        self, name: str, checksum: str, parse: Callable[[bytes], Result]
    ) -> tuple[Result, int]:
        def fetch(objects: ObjectStore) -> tuple[Result, int]:
            if (data := objects.get(name)) is None:
                self._require_own(objects)
                raise ArchiveDamaged(name, "is missing")
            if checksum_of(data) != checksum:
                raise ArchiveDamaged(name, "has been changed")
            unzipped = gzip.decompress(data)
            return parse(unzipped), len(unzipped)

        try:
            kept = self._cache[name] = await self._read_from_store(fetch)
        except BadObject:  # it is what was written, so a newer server wrote it
            raise Unreadable("an object of the archive in an unknown format") from None
        except ArchiveDamaged as damage:
            ARCHIVE_DAMAGED_READS.inc()
            log.error("The archive is damaged; restore it from a backup.", cause=damage.cause)
            raise
        except ArchiveUnavailable as outage:
            self.set_away(outage.cause)
            raise
        finally:
            del self._reads[name]
        return kept

    async def _read_from_store(self, work: Callable[[ObjectStore], Result]) -> Result:
        try:
            result = await self.call(work)
        except ArchiveUnavailable as outage:
            self._failure = outage.cause
            raise
        self._failure = None
        return result

    def _require_own(self, objects: ObjectStore) -> None:
        if not self.id or (found := objects.get(id_name(self.id))) is None:
            raise OtherArchive(f"it lacks {id_name(self.id)}, so it is not this Redis's archive")
        if self.needs_check:
            objects.check(id_name(self.id), found)
            self.needs_check = False


class NumberedObjects:
    """A series of objects, numbered from 1. Only one process can create a number.

    Call `newest` before `append`.
    """

    def __init__(self, archive: Archive, folder: str, suffix: str) -> None:
        self.count = 0  # as far as is known here
        self._archive = archive
        self._folder = folder
        self._suffix = suffix
        self._newest: bytes | None = None

    def name(self, number: int) -> str:
        return f"{self._folder}/{number:012}{self._suffix}"

    async def newest(self) -> bytes | None:
        def search(objects: ObjectStore) -> tuple[int, bytes | None]:
            """Doubles its step until it is past the newest, and then halves it."""
            number, data, step, rising = self.count, self._newest, 1, True
            while step:
                if (found := objects.get(self.name(number + step))) is None:
                    rising = False
                else:
                    number, data = number + step, found
                step = step * 2 if rising else step // 2
            return number, data

        await self._archive.probe()  # an empty folder under a lost mount would have none
        self.count, self._newest = await self._archive.call(search)
        return self._newest

    async def read(self, number: int) -> bytes | None:
        return await self._archive.call(lambda objects: objects.get(self.name(number)))

    async def append(self, data: bytes) -> bool:
        """False if another process has taken the next number."""
        name = self.name(number := self.count + 1)

        def create(objects: ObjectStore) -> bytes | None:
            objects.create(name, data, exclusive=True)
            return objects.get(name)

        if await self._archive.call(create) != data:
            return False
        await self._archive.probe()
        self.count, self._newest = number, data
        return True
