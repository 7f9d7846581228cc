"""Bans players, and lifts their bans.

A ban is stored three times. Every call finds it in the player's profile. A subject's copy outlasts
the deletion of that profile, and goes into the next one. And one set of ids serves the lists.
"""

from google.protobuf.message import Message

from rapsheet.service.core.clock import Clock
from rapsheet.service.players.ban import Ban, in_force
from rapsheet.service.players.profiles import Profiles
from rapsheet.service.players.unseating import Searches
from rapsheet.service.redis.database import Database, Script
from rapsheet.v1.table_pb2 import ForfeitSeat, KickPlayer

# ARGV: the player id, the ban's end, and now. It also drops the bans that have ended.
LIST = Script("""#!lua flags=allow-oom
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[3])
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
""")


class Bans:
    def __init__(self, database: Database, profiles: Profiles, clock: Clock) -> None:
        self.searches = Searches(database, "forfeits", clock)
        self._database = database
        self._profiles = profiles
        self._clock = clock
        self._banned = database.keys.shared("banned")

    async def ban(self, player_id: str, link: str, ban: Ban) -> None:
        """`link` is that of the player's profile. Every step can be repeated."""
        await self.searches.schedule(player_id)
        if link:
            await self._profiles.subjects.set_ban(link, ban)
        await self._profiles.set_ban(player_id, ban)
        await self._database.run(LIST, [self._banned], [player_id, ban.until or "+inf", ban.since])

    async def lift(self, player_id: str, link: str) -> None:
        """Either may be empty: a guest has no link, and a subject may have no player."""
        if link:
            await self._profiles.subjects.set_ban(link, None)
        if player_id:
            await self._profiles.set_ban(player_id, None)
            await self._database.call("ZREM", self._banned, player_id)

    async def of_player(self, player_id: str) -> Ban | None:
        profile = await self._profiles.read(player_id)
        return in_force(profile.standing.ban if profile else None, self._clock.now())

    async def of_subject(self, link: str) -> Ban | None:
        return in_force(await self._profiles.subjects.ban(link), self._clock.now())

    async def player_ids(self) -> list[str]:
        """All who are banned now, even if they have since been deleted."""
        span = f"({self._clock.now()}", "+inf", "BYSCORE"
        return [each.decode() for each in await self._database.call("ZRANGE", self._banned, *span)]

    async def removal(self, player_id: str) -> list[Message]:
        """For an `Unseater`. In this order, a game that starts between the two is not missed."""
        if not await self.of_player(player_id):
            return []
        return [KickPlayer(player_id=player_id), ForfeitSeat(player_id=player_id)]
