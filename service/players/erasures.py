"""Keeps the ids of erased players outside Redis, so that no restore brings a player back."""

import asyncio
from contextlib import suppress
from pathlib import Path

from rapsheet.service.log.archive import ArchiveUnavailable
from rapsheet.service.store import Store
from rapsheet.support.object_store import Folder, ObjectStore

FOLDER = "erased"
CHECKED_AT_ONCE = 256


class Erasures:
    """Each id is an empty object, in the data directory and in the archive."""

    def __init__(self, store: Store, data_dir: Path) -> None:
        self._store = store
        self._folder = Folder(data_dir)

    async def erase(self, player_id: str) -> None:
        """Deletes the profile. An archive that is away is given the id later, by `flush`."""
        store = self._store
        await store.deletions.schedule(player_id)
        if store.archive.id:
            await store.deletions.add_unarchived(player_id)
        await self.complete(player_id)

    async def complete(self, player_id: str) -> None:
        """The steps of `erase` that any replica can repeat, if its server died halfway."""
        store = self._store
        await store.profiles.delete(player_id)
        await store.deletions.request_purge()
        with suppress(OSError):  # a data directory that cannot be written stops no erasure
            await asyncio.to_thread(self._folder.prepare)
            await asyncio.to_thread(_add, self._folder, player_id)
        with suppress(ArchiveUnavailable):
            await self.flush()

    async def flush(self) -> None:
        store = self._store
        if store.archive.id and not store.archive.away:
            for player_id in await store.deletions.unarchived():
                await store.archive.write(f"{FOLDER}/{player_id}", b"")
                await store.deletions.drop_unarchived(player_id)

    async def reapply(self) -> int:
        """Erases again those whom Redis has got back, and returns how many they are.

        It passes over an archive that is away, so call it again once that is back.
        """
        store, names = self._store, []
        with suppress(OSError):
            names += await asyncio.to_thread(self._folder.names, FOLDER)
        if store.archive.id and not store.archive.away:
            names += await store.archive.call(lambda objects: objects.names(FOLDER), None)
        ids, back = list({name.rpartition("/")[2] for name in names}), []
        async for some in store.slicer.slices(ids, CHECKED_AT_ONCE):
            profiles = await asyncio.gather(*map(store.profiles.read, some))
            back += [each for each, profile in zip(some, profiles, strict=True) if profile]
        for player_id in back:
            await self.erase(player_id)
        return len(back)


def _add(objects: ObjectStore, player_id: str) -> None:
    objects.create(f"{FOLDER}/{player_id}", b"")
