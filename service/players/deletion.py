"""Deletes players: erases their profiles for good, and removes them from their unfinished games.

A deletion is recorded in Redis before anything else, and every replica then acts on the record. So
it is completed even if its server dies halfway, and in games whose rules only one replica has.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.messages import type_url
from rapsheet.domain.refusal import NotNow, Refusal, Unavailable, Unreadable
from rapsheet.domain.table.entry import read_entry
from rapsheet.projections import games
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.games.timers.referee import Referee
from rapsheet.service.log.archive import Archive, ArchiveUnavailable
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.redis.database import Database, Script
from rapsheet.service.redis.embedded.control import PURGED
from rapsheet.support.object_store import Folder
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING

FOLDER = "erased"
CHECKED_AT_ONCE = 256
# When a deleted player's games are searched again. The last outlasts any call that was under way,
# such as a join on another replica.
SEARCH_DELAYS_MILLIS = 2000, 8000, 35_000
ADD = Script("#!lua flags=allow-oom\nreturn redis.call('SADD', KEYS[1], ARGV[1])")
# ARGV: the player id, then times. A script, because a full Redis must still let players be deleted.
SCHEDULE = Script("""#!lua flags=allow-oom
for i = 2, #ARGV do redis.call('ZADD', KEYS[1], ARGV[i], ARGV[1] .. ' ' .. ARGV[i]) end
""")
KEPT_MILLIS = 3_600_000  # so that a replica that is down can still act on it
POLL_SECONDS = 1
READ_MODEL_SECONDS = 1
NAMING_EVENTS = [
    type_url(each).encode()
    for each in (pb.GameCreated, pb.SeatsReserved, pb.PlayerJoined, pb.SeatReplaced)
]


class Erasures:
    """Erases profiles. The data directory and the archive keep each id, to outlast a restore."""

    def __init__(
        self, database: Database, profiles: Profiles, archive: Archive, clock: Clock, data_dir: Path
    ) -> None:
        self._database = database
        self._profiles = profiles
        self._archive = archive
        self._clock = clock
        self._folder = Folder(data_dir)
        self._searches = database.keys.shared("deletions")
        self._unarchived = database.keys.shared("deletions.unarchived")

    async def erase(self, player_id: str) -> None:
        """Deletes the profile. An archive that is away is given the id later, by `flush`."""
        times = [self._clock.now() + delay for delay in SEARCH_DELAYS_MILLIS]
        await self._database.run(SCHEDULE, [self._searches], [player_id, *times])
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

    async def due(self, after: int, until: int) -> set[str]:
        """The players whose games are to be searched in that span of Unix milliseconds."""
        entries = await self._database.call("ZRANGE", self._searches, f"({after}", until, "BYSCORE")
        return {entry.decode().partition(" ")[0] for entry in entries}

    async def forget_searches(self, until: int) -> None:
        await self._database.call("ZREMRANGEBYSCORE", self._searches, "-inf", until, durable=False)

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


@dataclass(eq=False)
class DeletedPlayers:
    _erasures: Erasures
    _referee: Referee
    _read_models: ReadModels
    _events: EventStore
    _due_times: DueTimes
    _clock: Clock

    def __post_init__(self) -> None:
        self.job = Job("deletions", self._act_on_due, POLL_SECONDS)
        self._done_until = 0

    async def delete(self, player_id: str) -> None:
        """Erases the player, and removes them from their games now, unless the model is behind."""
        await self._erasures.erase(player_id)
        with suppress(Refusal):
            await self._read_models.caught_up(games.PROJECTION, READ_MODEL_SECONDS)
            await self._remove_from_listed_games(player_id)

    async def _act_on_due(self) -> None:
        now = self._clock.now()
        if player_ids := await self._erasures.due(self._done_until, now):
            await self._complete(player_ids)
        if player_ids or now // KEPT_MILLIS > self._done_until // KEPT_MILLIS:
            await self._erasures.forget_searches(now - KEPT_MILLIS)
        self._done_until = now

    async def _complete(self, player_ids: set[str]) -> None:
        for player_id in player_ids:
            await self._erasures.complete(player_id)
        try:
            await self._read_models.caught_up(games.PROJECTION, READ_MODEL_SECONDS)
        except (NotNow, Unavailable):
            async for game_id, named in self._unfinished_games():
                for player_id in named & player_ids:
                    await self._remove(game_id, player_id)
        else:
            for player_id in player_ids:
                await self._remove_from_listed_games(player_id)

    async def _remove_from_listed_games(self, player_id: str) -> None:
        for status in (GAME_STATUS_OPEN, GAME_STATUS_RUNNING):
            search = games.Search(player_id, status=status, player=player_id)
            async for game in self._read_models.find_games(search):
                await self._remove(game.id, player_id)

    async def _unfinished_games(self) -> AsyncIterator[tuple[str, set[str]]]:
        """Each with its players. This is slow, but needs no read model."""
        for partition in self._due_times.partitions:
            for game_id in await self._due_times.pending(partition):
                with suppress(Unreadable):
                    yield game_id, await self._named_players(game_id)

    async def _named_players(self, game_id: str) -> set[str]:
        """The host and all who were given a seat. This spares parsing and folding the whole log."""
        named: set[str] = set()
        async for page in self._events.pages(game_id):
            for stored in page:
                if not any(url in stored.record.public for url in NAMING_EVENTS):
                    continue
                match event := read_entry(stored.record, TABLE_EVENTS).payload:
                    case pb.GameCreated():
                        named.add(event.host)
                    case pb.SeatsReserved():
                        named.update(event.player_ids)
                    case pb.PlayerJoined() | pb.SeatReplaced():
                        named.add(event.player_id)
        return named

    async def _remove(self, game_id: str, player_id: str) -> None:
        await self._referee.impose(game_id, pb.RemovePlayer(player_id=player_id))
