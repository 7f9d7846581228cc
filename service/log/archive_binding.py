"""Ties a Redis to one archive, by a random id that both hold."""

import secrets

from rapsheet.service.core.errors import StartupError, cause_of
from rapsheet.service.core.telemetry import log
from rapsheet.service.log.archive import Archive, ArchiveUnavailable, OtherArchive, id_name
from rapsheet.service.redis.connect import ARCHIVING_FORMAT
from rapsheet.service.redis.database import Database, Script
from rapsheet.support.object_store import ObjectStore, UnfitStore

ID_CONTENT = b"This file ties the archive to its Redis. Keep it, and copy it with the rest.\n"

# KEYS: meta. ARGV: the id, the location, the storage format, 1 if the archive has moved.
# Returns the id that holds.
# A full Redis allows it, since archiving is the cure for that.
BIND = Script("""#!lua flags=allow-oom
local id, location = unpack(redis.call('HMGET', KEYS[1], 'archive_id', 'archive'))
if id and id ~= ARGV[1] then return id end
if not id then redis.call('HSET', KEYS[1], 'format', ARGV[3], 'archive_id', ARGV[1]) end
if not id or ARGV[4] == '1' then redis.call('HSET', KEYS[1], 'archive', ARGV[2]) end
return ARGV[1]
""")


class ArchiveBinding:
    def __init__(self, database: Database, archive: Archive) -> None:
        self._database = database
        self._meta = database.keys.shared("meta")
        self._archive = archive

    async def open(self, location: str, writing: bool) -> None:
        """Opens the archive, or raises `StartupError` if it is not the one that Redis has.

        A process that is `writing` (a server, or an archiver) ties an unbound Redis to `location`.
        Others may leave that out, and get the location that was last used.
        """
        archive = self._archive
        found = await self._database.call("HMGET", self._meta, "format", "archive_id", "archive")
        storage_format, archive.id, known = ((value or b"").decode() for value in found)
        if storage_format == str(ARCHIVING_FORMAT) and not archive.id:
            message = f"Redis holds storage format {storage_format}, but names no archive."
            raise StartupError(message)
        if archive.id and writing and not location:
            raise StartupError(f"This Redis keeps its old games in {known}. Give --archive {known}")
        try:
            if location or known:
                archive.open(location or known)
            archive.needs_check = writing and bool(archive.id)
            if location and writing and not archive.id:
                await self._bind_new()
            if location and archive.id:
                await self._check(known, writing)
        except (ArchiveUnavailable, OSError) as error:
            moved = known and location != known
            advice = f"\nThis Redis last used the archive {known}" if moved else ""
            message = f"Cannot use the archive {location or known}: {cause_of(error)}{advice}"
            raise StartupError(message) from None

    async def renew(self) -> None:
        """Stores the archive's id in Redis again, in case a failover or a restore has lost it."""
        await self._bind(self._archive.id, moved=False)

    async def _bind_new(self) -> None:
        """Writes a new id to the archive, and then to Redis, where the first process's id wins."""
        new_id = secrets.token_hex(16)

        def create(objects: ObjectStore) -> None:
            objects.prepare()
            objects.create(id_name(new_id), ID_CONTENT)
            if objects.get(id_name(new_id)) != ID_CONTENT:
                raise OSError("what is written to it cannot be read back")
            objects.check(id_name(new_id), ID_CONTENT)

        await self._archive.call(create)
        await self._bind(new_id, moved=False)

    async def _check(self, known: str, writing: bool) -> None:
        """An archive that is merely away stops no server, unless it is at a new location."""
        archive = self._archive
        try:
            await archive.probe()
        except ArchiveUnavailable as error:
            if isinstance(error.cause, OtherArchive | UnfitStore) or archive.location != known:
                raise
            archive.set_away(error.cause)
        if writing and known and archive.location != known:
            await self._bind(archive.id, moved=True)
            log.warning(
                "The archive has a new location. If that is a copy, stop whatever uses the old "
                "one, copy what is new there, and run `rapsheet audit` before you delete it.",
                archive=archive.location,
                before=known,
            )

    async def _bind(self, archive_id: str, moved: bool) -> None:
        arguments = archive_id, self._archive.location, ARCHIVING_FORMAT, int(moved)
        holds = await self._database.run(BIND, [self._meta], arguments)
        self._archive.id = holds.decode()
