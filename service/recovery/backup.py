"""Copies a site while games go on. It reads keys, so it works on any Redis, a Cluster too.

The copy is consistent because of the order of reading: whatever refers to something is read before
it. So the ledger comes before the games, the games before their players, and Redis before the
archive. A game that moves on meanwhile is read again, as it was at the end of its feed's copy.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from itertools import groupby, product

from rapsheet.domain.refusal import Unavailable
from rapsheet.service.backend import Backend
from rapsheet.service.core.pacing import Progress
from rapsheet.service.log.feeds import Cursor, FeedDiverged, index_key
from rapsheet.service.log.pointers import is_ending
from rapsheet.service.recovery.backup_file import (
    ArchiveObject,
    BackupWriter,
    Header,
    KeyPart,
    RawKeys,
)
from rapsheet.storage.v1.storage_pb2 import FeedPointer
from rapsheet.v1.envelope_pb2 import Envelope

KEYS_AT_ONCE = 32
COMMITS_AT_ONCE = 1000
OBJECTS_AT_ONCE = 16
# Left out, since a restore builds them again or does without them. Of the ledger's keys, the head
# and the entries are copied apart, as are the feeds and the backend's `linked_keys`.
# A transfer code is left out, since a restore would let it be used again.
OTHERWISE = re.compile(
    r"\{(?![\d.]+\}).*|.*\.(lease|draft).*|purged|.*:(barrier|marker|names|feed.*|transfer:.*|tries:.*)"
)
OF_GAMES = re.compile(r".*\}:(game:.*|due)")
OF_PLAYERS = re.compile(r".*\}:player:.*")


class Backup:
    def __init__(self, backend: Backend, writer: BackupWriter, progress: Progress) -> None:
        self.games: set[str] = set()  # the names of their keys
        self.players = 0
        self.objects = 0
        self._backend = backend
        self._raw = RawKeys(backend.database)
        self._keys = backend.database.keys
        self._writer = writer
        self._progress = progress

    async def run(self, with_archive: bool) -> None:
        backend, partitions = self._backend, self._keys.partitions
        location = backend.archive.location if backend.archive.id else ""
        self._writer.write(Header(self._backend.clock.now(), len(partitions), location))
        before = await self._identity()
        await self._copy_ledger()
        starts = [await self._copy_feed_start(each) for each in partitions]
        for keys, each in product(backend.linked_keys.values(), partitions):
            await self._copy_linked(keys, each)
        heads = await backend.feeds.heads()
        self.games |= await self._copy_keys("games", OF_GAMES)
        try:
            for each in partitions:
                await self._copy_feed(each, starts[each], heads[each])
        except FeedDiverged:
            raise _changed() from None
        await self._copy_keys("other keys", None)
        self.players = len(await self._copy_keys("players", OF_PLAYERS))
        if await self._identity() != before:
            raise _changed()
        self.games = {name for name in self.games if ":game:" in name}
        if location and with_archive:
            await self._copy_archive()

    async def _identity(self) -> object:
        """A value that changes at a failover, a resharding or a new origin, which spoil a copy."""
        backend = self._backend
        await backend.database.find_primaries()
        origin = (await backend.ledger.head()).origin
        address_of = backend.database.topology.address_of
        nodes = [address_of(self._keys.feed(each)) for each in self._keys.partitions]
        return origin, nodes, backend.database.run_ids

    async def _copy_ledger(self) -> None:
        head, entries = map(self._raw.name_of, self._backend.ledger.keys[:2])
        for key in await self._raw.read([head]):
            self._writer.write(key)
            size, done = int(dict(zip(key.items[::2], key.items[1::2], strict=True))[b"size"]), 0
            while done < size and (items := await self._raw.stream_entries(entries, done, size)):
                self._writer.write(KeyPart(entries, "stream", items, continues=True))
                self._progress("Copying the ledger", done := int(items[-1][0][:-2]), size)

    async def _copy_feed_start(self, partition: int) -> Cursor:
        """Copies the index of the archived parts and the first entry, and returns its cursor."""
        feed = self._raw.name_of(self._keys.feed(partition))
        found = await self._raw.read([feed, index_key(feed)], stream_entries=1)
        self._writer.write(*found)
        for entry_id, (_, digest, *_) in found[0].items if found and found[0].name == feed else ():
            return Cursor(int(entry_id[:-2]), digest)
        return Cursor()

    async def _copy_linked(
        self, keys: Callable[[int], Awaitable[list[str]]], partition: int
    ) -> None:
        """Copies keys that refer to each other at one instant."""
        name_of = self._raw.name_of
        while True:
            names = [name_of(key) for key in await keys(partition)]
            found = await self._raw.read(names)
            if set(map(name_of, await keys(partition))) <= set(names):
                return self._writer.write(*found)

    async def _copy_keys(self, what: str, wanted: re.Pattern[str] | None) -> set[str]:
        """Copies the keys that match or, with None, those that no other step copies."""
        names = await self._raw.names()
        if wanted:
            names = set(filter(wanted.fullmatch, names))
        else:
            linked = [re.compile(rf".*\}}:{kind}.*") for kind in self._backend.linked_keys]
            steps = OTHERWISE, OF_GAMES, OF_PLAYERS, *linked
            names = {name for name in names if not any(each.fullmatch(name) for each in steps)}
        done = 0
        for _, group in groupby(sorted(names), key=lambda name: name.partition("}")[0]):
            async for some in self._backend.slicer.slices(list(group), KEYS_AT_ONCE):
                self._writer.write(*await self._raw.read(some))
                self._progress(f"Copying {what}", done := done + len(some), len(names))
        return names

    async def _copy_feed(self, partition: int, after: Cursor, unmoved: Cursor) -> None:
        """Copies the feed's rest, and once more each game that has moved since `unmoved`."""
        feeds, name = self._backend.feeds, self._raw.name_of(self._keys.feed(partition))
        last, moved = (await feeds.head(partition)).position, dict[str, FeedPointer]()
        while count := min(COMMITS_AT_ONCE, last - after.position):
            if not (entries := await feeds.read(partition, after, count)):
                raise FeedDiverged
            items = [
                [b"%d-0" % at.position, [b"digest", at.digest, b"commit", p.SerializeToString()]]
                for at, p in entries
            ]
            self._writer.write(KeyPart(name, "stream", items, continues=True))
            moved |= {p.game_id: p for at, p in entries if at.position > unmoved.position}
            after = entries[-1].cursor
        for game_id, pointer in moved.items():
            await self._copy_game(game_id, pointer.last_version)
            if not is_ending(pointer):  # a server corrects the time
                due = self._raw.name_of(self._keys.due(partition))
                self._writer.write(KeyPart(due, "zset", [game_id.encode(), b"1"], continues=True))

    async def _copy_game(self, game_id: str, version: int) -> None:
        """It reads through the event store, since the game may have been archived by now."""
        name, items = self._raw.name_of(self._keys.game(game_id)), []
        for number, stored in enumerate(await self._backend.events.read(game_id, 1, version), 1):
            kind = Envelope.FromString(stored.record.public).payload.type_url.rpartition(".")[2]
            fields = [b"type", kind.encode(), b"hash", stored.record.hash, b"event", stored.data]
            items.append([b"%d-0" % number, fields])
        self._writer.write(KeyPart(name, "stream", items))
        self.games.add(name)

    async def _copy_archive(self) -> None:
        archive = self._backend.archive
        await archive.probe()
        names = sorted(await archive.call(lambda objects: objects.names(""), None))

        async def copy(name: str) -> None:
            if (data := await archive.call(lambda objects: objects.get(name))) is not None:
                self._writer.write(ArchiveObject(name, data))
                self.objects += 1

        async for some in self._backend.slicer.slices(names, OBJECTS_AT_ONCE):
            await asyncio.gather(*map(copy, some))
            self._progress("Copying the archive", self.objects, len(names))


def _changed() -> Unavailable:
    message = "Redis failed over, or its data was rewritten, during the backup. Run it again."
    return Unavailable("CONTENDED", message)
