"""The lists of ratings, without the players who are idle or banned.

Idle players leave the stored ranking when a list is next read, since they may be most of it. Banned
ones are few, and are left out of each answer, so that a ban can end without any write.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rapsheet.domain.ledger.ratings import IDLE_MILLIS, Skill, show_rating
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.errors import StoreUnavailable
from rapsheet.service.ledger.ratings import (
    SCORE_DIGITS,
    RatingsStore,
    list_prefix,
    parse_skill,
    sort_key,
)
from rapsheet.service.ledger.store import LedgerKeys
from rapsheet.service.redis.database import Database, Script
from rapsheet.v1.rating_pb2 import Rating

MOVED_AT_ONCE = 500
ATTEMPTS = 5  # to read a page and the banned players' ratings with no rated game between them

# In `played`, an entry of the ranking has the time of its player's last game, negated while idle.
# Entries move back too, so that a clock that was once wrong does no lasting harm.
# KEYS: played, the ranking. ARGV: the idle time.
FIND_MISPLACED = f"""
local function range(low, high)
  local most = {MOVED_AT_ONCE}
  return redis.call('ZRANGE', KEYS[1], low, high, 'BYSCORE', 'LIMIT', 0, most, 'WITHSCORES')
end
local leaving, returning = range('(0', ARGV[1]), range('-inf', '(-' .. ARGV[1])
"""
ANY_MISPLACED = Script(f"#!lua flags=no-writes{FIND_MISPLACED}return #leaving + #returning")
MOVE_MISPLACED = Script(f"""#!lua flags=allow-oom{FIND_MISPLACED}
for i = 1, #leaving, 2 do
  redis.call('ZREM', KEYS[2], leaving[i])
  redis.call('ZADD', KEYS[1], '-' .. leaving[i + 1], leaving[i])
end
for i = 1, #returning, 2 do
  redis.call('ZADD', KEYS[2], 0, returning[i])
  redis.call('ZADD', KEYS[1], string.sub(returning[i + 1], 2), returning[i])
end
""")

# KEYS: the head, the ratings, the ranking, played. ARGV: the list's prefix, the last sort key of
# the page before, the count, the prefix of the ratings' fields.
# Returns the ledger's size, the oldest time of a listed player and the newest of an idle one, how
# many come before the page, and each sort key and rating.
PAGE = Script(f"""#!lua flags=no-writes
local function first(low, high)
  return redis.call('ZRANGE', KEYS[4], low, high, 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')[2] or 0
end
local after = ARGV[1] .. ARGV[2]
local found = {{
  redis.call('HGET', KEYS[1], 'size') or 0,
  first('(0', '+inf'),
  first('-inf', '(0'),
  redis.call('ZLEXCOUNT', KEYS[3], '[' .. ARGV[1], '[' .. after),
}}
local range = {{'(' .. after, '(' .. ARGV[1] .. '~', 'BYLEX', 'LIMIT', 0, ARGV[3]}}
for _, member in ipairs(redis.call('ZRANGE', KEYS[3], unpack(range))) do
  local key = string.sub(member, #ARGV[1] + 1)
  local rating = redis.call('HGET', KEYS[2], ARGV[4] .. string.sub(key, {SCORE_DIGITS + 1}))
  found[#found + 1] = {{key, rating or ''}}
end
return found
""")


class RatingsPage(NamedTuple):
    ledger_size: int  # that the ratings are the fold of
    idle_time: int  # in Unix milliseconds
    ratings: list[Rating]
    sort_keys: list[str]
    withheld: list[str]  # the banned players who would be in this list


class StoredPage(NamedTuple):
    """Part of a stored ranking, which has banned players too."""

    ledger_size: int
    idle_time: int
    ahead: int
    rows: list[tuple[str, bytes]]  # sort keys and ratings


class Rankings:
    def __init__(self, database: Database, keys: LedgerKeys, clock: Clock) -> None:
        self._database = database
        self._keys = keys
        self._clock = clock
        self._ratings = RatingsStore(database, keys)

    async def page(
        self, game_type: str, provisional: bool, after: str, count: int, banned: Sequence[str]
    ) -> RatingsPage:
        await self._move_idle_players()
        stored, withheld = await self._read(game_type, provisional, after, count, banned)
        page = RatingsPage(*stored[:2], [], [], sorted(withheld))
        ahead = stored.ahead - sum(key <= after for key in withheld.values())
        shown = [row for row in stored.rows if row[0][SCORE_DIGITS:] not in withheld]
        for rank, (key, data) in enumerate(shown[:count], start=ahead + 1):
            page.ratings.append(show_rating(game_type, key[SCORE_DIGITS:], parse_skill(data)))
            page.ratings[-1].rank = 0 if provisional else rank
            page.sort_keys.append(key)
        return page

    async def place(self, rating: Rating, skill: Skill, banned: Sequence[str]) -> None:
        """Sets a rating's `rank`, or `idle`."""
        if skill.provisional:
            return
        await self._move_idle_players()
        own = sort_key(rating.player_id, skill)
        stored, withheld = await self._read(rating.game_type, False, own, 0, banned)
        rating.idle = skill.is_idle(stored.idle_time)
        if not rating.idle and rating.player_id not in withheld:
            rating.rank = max(stored.ahead - sum(key < own for key in withheld.values()), 1)

    async def _move_idle_players(self) -> None:
        keys, idle_time = [self._keys.played, self._keys.ranking], [self._idle_time()]
        with suppress(StoreUnavailable):  # while writes are paused, the list is a little old
            while await self._database.run(ANY_MISPLACED, keys, idle_time):
                await self._database.run(MOVE_MISPLACED, keys, idle_time, durable=False)

    async def _read(
        self, game_type: str, provisional: bool, after: str, count: int, banned: Sequence[str]
    ) -> tuple[StoredPage, dict[str, str]]:
        """Enough rows for `count` that are not banned, and the sort keys of all that are."""
        for _ in range(ATTEMPTS):
            size = banned and int(await self._database.call("HGET", self._keys.head, "size") or 0)
            skills = {
                player_id: skill
                for player_id, skill in (await self._ratings.rated(game_type, banned)).items()
                if skill.provisional == provisional
            }
            spare = min(len(skills), count)
            while True:
                stored = await self._stored_page(game_type, provisional, after, count + spare)
                if (hidden := sum(key[SCORE_DIGITS:] in skills for key, _ in stored.rows)) <= spare:
                    break
                spare = 2 * hidden
            if not banned or size == stored.ledger_size:
                break
        listed = {who: each for who, each in skills.items() if not each.is_idle(stored.idle_time)}
        return stored, {who: sort_key(who, skill) for who, skill in listed.items()}

    async def _stored_page(
        self, game_type: str, provisional: bool, after: str, count: int
    ) -> StoredPage:
        keys = self._keys.head, self._keys.ratings, self._keys.ranking, self._keys.played
        arguments = list_prefix(game_type, provisional), after, count, f"{game_type} "
        size, listed, idle, ahead, *rows = await self._database.run(PAGE, keys, arguments)
        # The time that fits the stored ranking, which another replica may just have moved on.
        idle_time = min(self._idle_time(), int(listed) - 1) if listed else self._idle_time()
        rows = [(key.decode(), data) for key, data in rows]
        return StoredPage(int(size), max(idle_time, -int(idle)), ahead, rows)

    def _idle_time(self) -> int:
        return self._clock.now() - IDLE_MILLIS
