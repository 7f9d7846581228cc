"""Tells every replica at once that a player's standing has changed, as by a sign-out or deletion.

The profile is the truth, and a notice only says to read it again. If a notice is lost, a call finds
out once the cached standing has expired, and a stream at its next message or heartbeat.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from rapsheet.service.core.jobs import Job
from rapsheet.service.players.ban import Ban
from rapsheet.service.redis.database import Database, Script

POLL_SECONDS = 0.5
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


class StandingChanges:
    def __init__(self, database: Database) -> None:
        self.job = Job("standings", self._poll, POLL_SECONDS)
        # Each is given the players' ids, in the order of this list. It may be told twice.
        self.listeners: list[Callable[[set[str]], Awaitable[None]]] = []
        self._database = database
        self._key = database.keys.shared("{standings}:changes")
        self._epoch = database.epoch
        self._after = b"0"

    async def announce(self, player_id: str) -> None:
        """Call it once the profile has been changed."""
        await self._database.run(ANNOUNCE, [self._key], [player_id], durable=False)
        self.job.wake()

    async def _poll(self) -> bool:
        if self._epoch != self._database.epoch:  # a new primary's ids may be lower
            self._epoch, self._after = self._database.epoch, b"0"
        span = b"(" + self._after, "+", "COUNT", NOTICES_AT_ONCE
        if notices := await self._database.call("XRANGE", self._key, *span):
            player_ids = {player_id.decode() for _, (_, player_id) in notices}
            for listener in self.listeners:
                await listener(player_ids)
            self._after = notices[-1][0]
        return len(notices) == NOTICES_AT_ONCE
