"""Puts a backup's keys into an empty Redis, and its objects into an archive."""

import asyncio
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from rapsheet.service.core.errors import StartupError
from rapsheet.service.core.pacing import Progress
from rapsheet.service.log.archive import Archive, id_name
from rapsheet.service.recovery.backup_file import (
    ArchiveObject,
    Header,
    KeyPart,
    RawKeys,
    read_backup,
)
from rapsheet.service.recovery.recovery import FORGOTTEN
from rapsheet.service.redis.connect import RESTORING
from rapsheet.service.redis.database import Database

META = "meta"
RECORDS_AT_ONCE = 16


class Contents(NamedTuple):
    header: Header
    meta: dict[bytes, bytes]
    key_parts: int
    objects: int


def check_backup(path: Path) -> Contents:
    """Reads the whole file, so that a damaged one is refused before anything is written."""
    header, meta, key_parts, objects = None, {}, 0, 0
    for record in read_backup(path):
        if isinstance(record, Header):
            header = record
        elif isinstance(record, KeyPart) and record.name == META:
            meta = dict(zip(record.items[::2], record.items[1::2], strict=True))
        elif isinstance(record, ArchiveObject):
            if record.name.startswith("/") or ".." in record.name.split("/"):
                raise StartupError(f"{path} names an object outside its archive.")
            objects += 1
        else:
            key_parts += 1
    if header is None or not meta:
        raise StartupError(f"{path} is damaged, or was cut short.")
    return Contents(header, meta, key_parts, objects)


async def load_backup(
    database: Database, path: Path, contents: Contents, location: str, progress: Progress
) -> None:
    """Loads the backup. No server starts on that Redis until this ends; it can be repeated."""
    raw, archive = RawKeys(database), Archive()
    leftovers = await _require_empty(raw)
    if archive_id := contents.meta.get(b"archive_id", b"").decode():
        archive.open(location)
        await _require_archive(archive, contents.objects, archive_id)
    await raw.write([KeyPart(META, "hash", [b"format", RESTORING], continues=True)])
    await raw.delete(leftovers)
    if contents.objects:
        await _load_objects(archive, path, contents.objects, progress)
    parts, done = (r for r in read_backup(path) if isinstance(r, KeyPart) and r.name != META), 0
    while some := list(islice(parts, RECORDS_AT_ONCE)):
        await raw.write(some)
        progress("Loading Redis", done := done + len(some), contents.key_parts)
    meta = contents.meta | {b"recovering": FORGOTTEN.encode()}
    if archive_id:
        meta[b"archive"] = location.encode()
    await raw.write([KeyPart(META, "hash", [*chain(*meta.items())], continues=True)])


async def _require_empty(raw: RawKeys) -> list[str]:
    """Refuses a Redis that has a site. Returns leftover keys, as of an unfinished restore."""
    names = await raw.names()
    meta = [each for key in await raw.read([META]) for each in key.items]
    if RESTORING.encode() not in meta and (meta or any(":game:" in name for name in names)):
        raise StartupError(
            "A site is there already, and nothing was changed. Restore into a new --data-dir, "
            "an empty Redis, or another --redis-prefix."
        )
    return list(names - {META})


async def _require_archive(archive: Archive, objects_to_load: int, archive_id: str) -> None:
    if objects_to_load:
        await archive.call(lambda objects: objects.prepare())
    own = await archive.call(lambda objects: objects.get(id_name(archive_id)))
    if own is None and not objects_to_load:
        raise StartupError(
            f"The backup was made without its archive, and {archive.location} is not that archive. "
            "Give --archive."
        )


async def _load_objects(archive: Archive, path: Path, total: int, progress: Progress) -> None:
    """Adds the objects that the archive lacks. It keeps those that it has, which may be newer."""
    present = set(await archive.call(lambda objects: objects.names(""), None))

    async def create(each: ArchiveObject) -> None:
        if each.name not in present:
            await archive.call(lambda objects: objects.create(each.name, each.data), None)

    found: Iterator[ArchiveObject] = (r for r in read_backup(path) if isinstance(r, ArchiveObject))
    done = 0
    while some := list(islice(found, RECORDS_AT_ONCE)):
        await asyncio.gather(*map(create, some))
        progress("Loading the archive", done := done + len(some), total)
