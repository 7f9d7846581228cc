"""Erases players' profiles for good. `unseating.py` removes them from their unfinished games."""

import asyncio
from contextlib import suppress
from itertools import compress
from pathlib import Path

from rapsheet.service.core.clock import Clock
from rapsheet.service.log.archive import Archive, ArchiveUnavailable
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.players.unseating import Searches
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.embedded.control import PURGED
from rapsheet.support.object_store import Folder
from rapsheet.v1 import table_pb2 as pb

FOLDER = "erased"
CHECKED_AT_ONCE = 256
ADD = Script("#!lua flags=allow-oom\nreturn redis.call('SADD', KEYS[1], ARGV[1])")


class Erasures:
    """Erases profiles. The data directory and the archive keep each id, to outlast a restore."""

    def __init__(
        self, database: Database, profiles: Profiles, archive: Archive, clock: Clock, data_dir: Path
    ) -> None:
        self._database = database
        self._profiles = profiles
        self._archive = archive
        self._folder = Folder(data_dir)
        self.searches = Searches(database, "deletions", clock)
        self._unarchived = database.keys.shared("deletions.unarchived")

    async def erase(self, player_id: str) -> None:
        """Deletes the profile. An archive that is away is given the id later, by `flush`."""
        await self.searches.schedule(player_id)
        if self._archive.id:
            await self._database.run(ADD, [self._unarchived], [player_id])
        await self.complete(player_id)

    async def complete(self, player_id: str) -> None:
        """The steps of `erase` that any replica can repeat, if its server died halfway."""
        await self._profiles.delete(player_id)
        await self._database.call("DEL", self._database.keys.shared(PURGED))
        with suppress(OSError):  # a data directory that cannot be written stops no erasure
            await asyncio.to_thread(self._folder.prepare)
            await asyncio.to_thread(self._folder.create, f"{FOLDER}/{player_id}", b"")
        with suppress(ArchiveUnavailable):
            await self.flush()

    async def removal(self, player_id: str) -> list[pb.RemovePlayer]:
        """For an `Unseater`: completes an erasure, and gives the command for the player's games."""
        await self.complete(player_id)
        return [pb.RemovePlayer(player_id=player_id)]

    async def flush(self) -> None:
        """Gives the archive the ids that it lacks."""
        if self._archive.id and not self._archive.away:
            for player_id in await self._database.call("SMEMBERS", self._unarchived):
                await self._archive.write(f"{FOLDER}/{player_id.decode()}", b"")
                await self._database.call("SREM", self._unarchived, player_id)

    async def reapply(self) -> int:
        """Erases again those whom Redis has got back, and returns how many they are.

        It passes over an archive that is away, so call it again once that is back.
        """
        names = []
        with suppress(OSError):
            names += await asyncio.to_thread(self._folder.names, FOLDER)
        if self._archive.id and not self._archive.away:
            names += await self._archive.call(lambda objects: objects.names(FOLDER), None)
        ids, back = list({name.rpartition("/")[2] for name in names}), list[str]()
        for start in range(0, len(ids), CHECKED_AT_ONCE):
            some = ids[start : start + CHECKED_AT_ONCE]
            back += compress(some, await asyncio.gather(*map(self._profiles.read, some)))
        for player_id in back:
            await self.erase(player_id)
        return len(back)
