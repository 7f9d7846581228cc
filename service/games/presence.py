"""Which players have a stream open on which of their games, on any replica.

Each replica keeps all of it in memory, so showing it costs no round trip. Four times a second, one
script sends this replica's changes and fetches the others'. Nothing is written for a move, nor for
a stream that stays open: a replica's beat vouches for all of its streams.
"""

import secrets
from collections import Counter
from collections.abc import Callable
from itertools import islice
from time import monotonic

from rapsheet.domain.table.state import TableState
from rapsheet.service.core.clock import Clock
from rapsheet.service.core.jobs import Job
from rapsheet.service.redis.connection import Argument
from rapsheet.service.redis.database import Database, Script

SYNC_SECONDS = 0.25
GRACE_MILLIS = 5000  # a player still counts as connected for so long, which outlasts a reload
BEAT_SECONDS = 2
DEAD_SECONDS = 8  # without a beat
STALL_SECONDS = 2  # a longer gap between syncs may have been an outage, in which nobody could beat
CHANGES_AT_ONCE = 500
KEPT_SECONDS = 60

# KEYS: each replica's last beat; the members "REPLICA GAME PLAYER"; the stream of changes.
# ARGV: this replica, the last change that it knows, 1 if it has members, 1 if it may declare others
# dead, then its changes: "+MEMBER" or "-MEMBER". The change "xREPLICA" ends all of its members.
# Returns the last change's id, and either 0 and the changes since, or 1 and all members.
SYNC = Script(f"""#!lua flags=allow-oom
local now, changes = tonumber(redis.call('TIME')[1]), {{}}
if ARGV[4] == '1' then
  for _, dead in ipairs(redis.call('ZRANGE', KEYS[1], 0, now - {DEAD_SECONDS}, 'BYSCORE')) do
    redis.call('ZREM', KEYS[1], dead)
    redis.call('ZREMRANGEBYLEX', KEYS[2], '[' .. dead .. ' ', '(' .. dead .. '!')
    changes[#changes + 1] = 'x' .. dead
  end
end
for i = 5, #ARGV do
  local member = string.sub(ARGV[i], 2)
  if string.sub(ARGV[i], 1, 1) == '+' then redis.call('ZADD', KEYS[2], 0, member)
  else redis.call('ZREM', KEYS[2], member) end
  changes[#changes + 1] = ARGV[i]
end
if #changes > 0 then
  local oldest = string.format('%d', (now - {KEPT_SECONDS}) * 1000)
  redis.call('XADD', KEYS[3], '*', 'changes', table.concat(changes, ','))
  -- The newest old change stays, as a quiet site's replicas are all at that one.
  local old = redis.call('XREVRANGE', KEYS[3], oldest, '-', 'COUNT', 1)[1]
  if old then redis.call('XTRIM', KEYS[3], 'MINID', old[1]) end
end
local beat = tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) or 0
if (ARGV[3] == '1' or #ARGV > 4) and now - beat >= {BEAT_SECONDS} then
  redis.call('ZADD', KEYS[1], now, ARGV[1])
end
local found = redis.call('XRANGE', KEYS[3], ARGV[2], '+')
if not found[1] or found[1][1] ~= ARGV[2] then
  local last = redis.call('XREVRANGE', KEYS[3], '+', '-', 'COUNT', 1)[1]
  return {{last and last[1] or '0-0', 1, redis.call('ZRANGE', KEYS[2], 0, -1)}}
end
local since = {{}}
for i = 2, #found do since[i - 1] = found[i][2][2] end
return {{found[#found][1], 0, since}}
""")

Place = tuple[str, str]  # a game's id, and a player's


class Presence:
    """`on_change` is told of a game and a player, once that player has come or gone."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.job = Job("presence", self._sync, SYNC_SECONDS)
        self.on_change: list[Callable[[str, str], None]] = []
        self._database = database
        self._clock = clock
        names = "replicas", "members", "changes"
        self._keys = [database.keys.shared(f"{{presence}}:{name}") for name in names]
        self._id = secrets.token_hex(6)
        self._replicas: dict[Place, tuple[str, ...]] = {}  # those on which each is connected
        self._streams: Counter[Place] = Counter()  # this replica's; 0 during the grace
        self._leaving: dict[Place, int] = {}  # when each one's grace ends, the earliest first
        self._unsent: set[Place] = set()
        self._cursor = b"0-0"
        self._synced_at = self._steady_since = monotonic()

    def is_connected(self, game_id: str, player_id: str) -> bool:
        return (game_id, player_id) in self._replicas

    def away_seats(self, table: TableState) -> list[int]:
        """The seats of an unfinished game whose players are not connected to it."""
        seats = () if table.finished else enumerate(table.seating.seats)
        return self.away_among(table.id, [(seat, each.player_id) for seat, each in seats if each])

    def away_among(self, game_id: str, players: list[tuple[int, str]]) -> list[int]:
        """The same, for seats and their players' ids."""
        return [seat for seat, who in players if who and not self.is_connected(game_id, who)]

    def arrive(self, place: Place) -> None:
        """Call it when a stream opens, and `depart` when that has ended."""
        self._leaving.pop(place, None)
        if place not in self._streams:
            self._unsent.add(place)
            self._set(place, self._id, True)
        self._streams[place] += 1

    def depart(self, place: Place) -> None:
        self._streams[place] -= 1
        if not self._streams[place]:
            self._leaving[place] = self._clock.now() + GRACE_MILLIS

    async def _sync(self) -> bool:
        self._end_graces()
        places = list(islice(self._unsent, CHANGES_AT_ONCE))
        self._unsent.difference_update(places)
        changes = [f"{'+' if p in self._streams else '-'}{self._id} {p[0]} {p[1]}" for p in places]
        if (now := monotonic()) - self._synced_at > STALL_SECONDS:
            self._steady_since = now
        steady = now - self._steady_since >= DEAD_SECONDS
        arguments: list[Argument] = [self._id, self._cursor, int(bool(self._streams)), int(steady)]
        arguments += changes
        try:
            cursor, whole, found = await self._database.run(SYNC, self._keys, arguments, False)
        except BaseException:
            self._unsent.update(places)
            raise
        if whole:
            self._replace(found)
        else:
            for entry in found:
                self._apply(entry.decode().split(","))
        self._cursor, self._synced_at = cursor, now
        return len(places) == CHANGES_AT_ONCE

    def _end_graces(self) -> None:
        now = self._clock.now()
        for place in [place for place, end in self._leaving.items() if end <= now]:
            del self._leaving[place], self._streams[place]
            self._unsent.add(place)
            self._set(place, self._id, False)

    def _apply(self, changes: list[str]) -> None:
        for change in changes:
            replica, *place = change[1:].split(" ")
            if replica == self._id:
                if not place:  # it was taken for dead
                    self._unsent.update(self._streams)
            elif place:
                self._set((place[0], place[1]), replica, change[0] == "+")
            else:
                for each in [each for each, on in self._replicas.items() if replica in on]:
                    self._set(each, replica, False)

    def _replace(self, members: list[bytes]) -> None:
        """Takes in all that Redis has: at first, and after either side has lost changes."""
        split = (member.decode().split(" ") for member in members)
        stored = {((game_id, player_id), replica) for replica, game_id, player_id in split}
        known = {(place, replica) for place, on in self._replicas.items() for replica in on}
        # Arrivals go first, so that a player who has only changed replicas is never away.
        for place, replica in [*stored - known, *known - stored]:
            if replica == self._id:
                self._unsent.add(place)
            else:
                self._set(place, replica, (place, replica) in stored)

    def _set(self, place: Place, replica: str, connected: bool) -> None:
        before = self._replicas.pop(place, ())
        if after := (*(each for each in before if each != replica), *[replica] * connected):
            self._replicas[place] = after
        if bool(before) != bool(after):
            for listener in self.on_change:
                listener(*place)
