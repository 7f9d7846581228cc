"""Caches players' standings, and tells every replica at once when one changes, as by a ban.

The profile is the truth, and a notice only says to read it again. The cache lasts as long as the
notices keep coming, so that a move needs no read of its players' profiles.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from time import monotonic
from typing import NamedTuple

from rapsheet.service.core.jobs import Job
from rapsheet.service.players.ban import Ban
from rapsheet.service.redis.database import Database, Script

POLL_SECONDS = 0.5
UNINFORMED_SECONDS = 2  # how long the cache is used after the last poll
# Its longest life. A server can die between a change and its notice, before it has answered.
CACHE_SECONDS = 30
NOTICES_AT_ONCE = 1000
# Notices are kept for a minute. A full Redis must still let players be signed out and deleted.
ANNOUNCE = Script("""#!lua flags=allow-oom
local oldest = string.format('%d', (redis.call('TIME')[1] - 60) * 1000)
redis.call('XADD', KEYS[1], 'MINID', oldest, '*', 'player', ARGV[1])
redis.call('EXPIRE', KEYS[1], 60)
""")


class Standing(NamedTuple):
    """The part of a profile that every call needs, and that each replica caches."""

    name: str
    signed_out_at: int  # in Unix milliseconds; tokens from before then are refused
    ban: Ban | None  # it may have ended


class Standings:
    def __init__(
        self, database: Database, read: Callable[[str], Awaitable[Standing | None]]
    ) -> None:
        self.job = Job("standings", self._poll, POLL_SECONDS)
        # Each is given the ids of players whose standing has changed. It may be told twice.
        self.listeners: list[Callable[[set[str]], Awaitable[None]]] = []
        self._database = database
        self._read = read
        self._key = database.keys.shared("{standings}:changes")
        self._epoch = database.epoch
        self._after = b"0"
        self._cached: dict[str, Standing | None] = {}
        self._reading: dict[str, asyncio.Event] = {}
        self._changes = 0  # counts them, so that a read which overlaps one is not cached
        self._cleared_at = self._good_until = 0.0

    async def of(self, player_id: str) -> Standing | None:
        """None if there is no such player."""
        if (now := monotonic()) > self._good_until:
            self._cached, self._changes = {}, self._changes + 1
            self._cleared_at, self._good_until = now, now + UNINFORMED_SECONDS
        if player_id in self._reading:  # a game's watchers all ask at the same time
            await self._reading[player_id].wait()
        if player_id in self._cached:
            return self._cached[player_id]
        changes, done = self._changes, self._reading.setdefault(player_id, asyncio.Event())
        try:
            standing = await self._read(player_id)
        finally:
            self._reading.pop(player_id, done).set()
        if changes == self._changes:
            self._cached[player_id] = standing
        return standing

    async def announce(self, player_id: str) -> None:
        """Call it once the profile has been changed."""
        self._forget([player_id])
        await self._database.run(ANNOUNCE, [self._key], [player_id], durable=False)
        self.job.wake()

    def _forget(self, player_ids: Iterable[str]) -> None:
        self._changes += 1
        for player_id in player_ids:
            self._cached.pop(player_id, None)

    async def _poll(self) -> bool:
        if self._epoch != self._database.epoch:
            # A new primary may have lost notices or changes, and its ids may be lower.
            self._epoch, self._after, self._good_until = self._database.epoch, b"0", 0
        span, asked_at = (b"(" + self._after, "+", "COUNT", NOTICES_AT_ONCE), monotonic()
        if notices := await self._database.call("XRANGE", self._key, *span):
            self._forget(player_ids := {player_id.decode() for _, (_, player_id) in notices})
            for listener in self.listeners:
                await listener(player_ids)
            self._after = notices[-1][0]
        if len(notices) == NOTICES_AT_ONCE:
            return True
        if asked_at < self._good_until:
            self._good_until = min(asked_at + UNINFORMED_SECONDS, self._cleared_at + CACHE_SECONDS)
        return False
