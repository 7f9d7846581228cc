"""Takes a player out of all their unfinished games, as after a deletion or a ban.

The task is recorded in Redis before anything else, and every replica then acts on the record. So it
is completed even if its server dies halfway, and in games whose rules only one replica has.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from google.protobuf.message import Message

from rapsheet.domain.catalog import TABLE_EVENTS
from rapsheet.domain.messages import type_url
from rapsheet.domain.refusal import NotNow, Refusal, Unavailable, Unreadable
from rapsheet.domain.table.entry import read_entry
from rapsheet.projections import games
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.games.timers.due_times import DueTimes
from rapsheet.service.games.timers.referee import Referee
from rapsheet.service.log.event_store import EventStore
from rapsheet.service.readmodels.reader import ReadModels
from rapsheet.service.redis.database import Database, Script
from rapsheet.v1 import table_pb2 as pb
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, GAME_STATUS_RUNNING

# When the player's games are searched again. The last outlasts any call that was under way, such as
# a join on another replica.
SEARCH_DELAYS_MILLIS = 2000, 8000, 35_000
# ARGV: the player id, then times. A script, because a full Redis must still take it.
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


class Searches:
    """The record of whose games are to be searched, and when."""

    def __init__(self, database: Database, name: str, clock: Clock) -> None:
        self.name = name
        self._database = database
        self._key = database.keys.shared(name)
        self._clock = clock

    async def schedule(self, player_id: str) -> None:
        times = [self._clock.now() + delay for delay in SEARCH_DELAYS_MILLIS]
        await self._database.run(SCHEDULE, [self._key], [player_id, *times])

    async def due(self, after: int, until: int) -> set[str]:
        """The players whose games are to be searched in that span of Unix milliseconds."""
        entries = await self._database.call("ZRANGE", self._key, f"({after}", until, "BYSCORE")
        return {entry.decode().partition(" ")[0] for entry in entries}

    async def forget(self, until: int) -> None:
        await self._database.call("ZREMRANGEBYSCORE", self._key, "-inf", until, durable=False)


@dataclass(eq=False)
class Unseater:
    """`_commands` gives what to try in each of a player's games, in order, as things stand now."""

    _searches: Searches
    _commands: Callable[[str], Awaitable[Sequence[Message]]]
    _referee: Referee
    _read_models: ReadModels
    _events: EventStore
    _due_times: DueTimes
    _clock: Clock

    def __post_init__(self) -> None:
        self.job = Job(self._searches.name, self._act_on_due, POLL_SECONDS)
        self._done_until = 0

    async def unseat_now(self, player_id: str) -> None:
        """Does the work at once, unless the read model is behind. Schedule the searches first."""
        with suppress(Refusal):
            await self._read_models.caught_up(games.PROJECTION, READ_MODEL_SECONDS)
            await self._remove_from_listed_games(player_id, await self._commands(player_id))

    async def _act_on_due(self) -> None:
        now = self._clock.now()
        if player_ids := await self._searches.due(self._done_until, now):
            await self._complete({each: await self._commands(each) for each in player_ids})
        if player_ids or now // KEPT_MILLIS > self._done_until // KEPT_MILLIS:
            await self._searches.forget(now - KEPT_MILLIS)
        self._done_until = now

    async def _complete(self, commands: dict[str, Sequence[Message]]) -> None:
        try:
            await self._read_models.caught_up(games.PROJECTION, READ_MODEL_SECONDS)
        except (NotNow, Unavailable):
            async for game_id, named in self._unfinished_games():
                for player_id in named & commands.keys():
                    await self._impose(game_id, commands[player_id])
        else:
            for player_id, own in commands.items():
                await self._remove_from_listed_games(player_id, own)

    async def _remove_from_listed_games(self, player_id: str, commands: Sequence[Message]) -> None:
        for status in (GAME_STATUS_OPEN, GAME_STATUS_RUNNING):
            search = games.Search(player_id, status=status, player=player_id)
            async for game in self._read_models.find_games(search):
                await self._impose(game.id, commands)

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

    async def _impose(self, game_id: str, commands: Sequence[Message]) -> None:
        for command in commands:
            await self._referee.impose(game_id, command)
