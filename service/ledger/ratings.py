"""The ratings in Redis: each player's, the lists, and what each rated game changed.

They are written with the ledger's entries. A game's changes have its entry's stream id, and link to
each player's previous ones, so a player's history needs no index. To save memory, a link is named
by only as much of the player's id as tells the game's seats apart.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

from rapsheet.domain.ledger.ratings import Skill, rate, show_changes, show_rating
from rapsheet.service.ledger.store import LedgerDamaged, LedgerKeys, Write, parse_row, stream_id
from rapsheet.service.redis.database import Database, Script
from rapsheet.storage.v1.ledger_pb2 import StoredRating, StoredRatingChanges
from rapsheet.v1.rating_pb2 import RatedGame, RatedResult, Rating

SCORE_DIGITS = 13
GAMES_AT_ONCE = 32  # of a player's history, in one script
NOT_PARSED = "it has a rating of an unknown form"

# KEYS: the head, the ratings, the ranking. ARGV: the list's prefix, the last sort key of the page
# before, the count, the prefix of the ratings' fields.
# Returns the ledger's size, how many come before the page, and each sort key and rating.
PAGE = Script(f"""#!lua flags=no-writes
local after = ARGV[1] .. ARGV[2]
local found = {{
  redis.call('HGET', KEYS[1], 'size') or 0,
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

# KEYS: the entries, the changes. ARGV: the first stream id to read, a player, the count.
# Returns each entry with its changes, newest first.
HISTORY = Script("""#!lua flags=no-writes
local found, id = {}, ARGV[1]
while id ~= '0' and #found < tonumber(ARGV[3]) do
  local changes = redis.call('XRANGE', KEYS[2], id, id)[1]
  if not changes then break end
  found[#found + 1] = {redis.call('XRANGE', KEYS[1], id, id)[1] or {}, changes[2][2]}
  id = '0'
  for i = 3, #changes[2], 2 do
    local name = changes[2][i]
    if name == string.sub(ARGV[2], 1, #name) then id = changes[2][i + 1] end
  end
end
return found
""")


class RatingsPage(NamedTuple):
    ledger_size: int  # that the ratings are the fold of
    ratings: list[Rating]
    sort_keys: list[str]


class RatingsStore:
    def __init__(self, database: Database, keys: LedgerKeys) -> None:
        self._database = database
        self._keys = keys

    async def skills(self, wanted: Sequence[tuple[str, str]]) -> list[Skill]:
        """The skill for each game type and player; a newcomer's if they have no rated game."""
        fields = [f"{game_type} {player_id}" for game_type, player_id in wanted]
        found = await self._database.call("HMGET", self._keys.ratings, *fields) if fields else []
        return [_parse_skill(each) if each else Skill() for each in found]

    async def rank(self, game_type: str, player_id: str, skill: Skill) -> int:
        if skill.provisional:
            return 0
        span = f"[{_prefix(game_type, False)}", f"({_member(game_type, player_id, skill)}"
        return int(await self._database.call("ZLEXCOUNT", self._keys.ranking, *span)) + 1

    async def count(self) -> int:
        return int(await self._database.call("HLEN", self._keys.ratings))

    async def page(self, game_type: str, provisional: bool, after: str, count: int) -> RatingsPage:
        keys = self._keys.head, self._keys.ratings, self._keys.ranking
        arguments = _prefix(game_type, provisional), after, count, f"{game_type} "
        size, ahead, *found = await self._database.run(PAGE, keys, arguments)
        page = RatingsPage(int(size), [], [key.decode() for key, _ in found])
        for rank, (key, stored) in enumerate(found, start=ahead + 1):
            rating = show_rating(game_type, key[SCORE_DIGITS:].decode(), _parse_skill(stored))
            rating.rank = 0 if provisional else rank
            page.ratings.append(rating)
        return page

    async def game(self, index: int) -> RatedGame | None:
        """None if that entry of the ledger is not rated."""
        return next(iter(await self._read_history("", index, 1)), None)

    async def history(self, player_id: str, index: int, count: int) -> list[RatedGame]:
        """The game at that index of the ledger, and the player's earlier ones of its type."""
        games: list[RatedGame] = []
        while index >= 0:
            wanted = min(GAMES_AT_ONCE, count - len(games))
            found = await self._read_history(player_id, index, wanted + 1)
            games += found[:wanted]
            index = found[wanted].ledger_index if len(found) > wanted and len(games) < count else -1
        return games

    async def _read_history(self, player_id: str, index: int, count: int) -> list[RatedGame]:
        keys = self._keys.entries, self._keys.changes
        found = await self._database.run(HISTORY, keys, [index + 1, player_id, count])
        return [_rated_game(*each) for each in found]

    def writes(
        self, index: int, result: RatedResult, before: Sequence[Skill], after: Sequence[Skill]
    ) -> list[Write]:
        """What one rated game changes, for `LedgerStore.append`."""
        keys, game_type = self._keys, result.game_type
        writes: list[Write] = []
        links: list[str | int] = []
        length = _distinguishing_length(result.player_ids)
        for player_id, old, new in zip(result.player_ids, before, after, strict=True):
            stored = StoredRating(**new._asdict()).SerializeToString()
            writes += (
                Write("HSET", keys.ratings, [f"{game_type} {player_id}", stored]),
                Write("ZREM", keys.ranking, [_member(game_type, player_id, old)]),
                Write("ZADD", keys.ranking, [0, _member(game_type, player_id, new)]),
            )
            links += player_id[:length], old.ledger_size
        counts = [len(skill.opponents) for skill in after]
        changes = StoredRatingChanges(before=map(_shortened, before), opponent_counts_after=counts)
        fields = stream_id(index), "changes", changes.SerializeToString(), *links
        return [*writes, Write("XADD", keys.changes, fields)]


def _prefix(game_type: str, provisional: bool) -> str:
    return f"{game_type} {'provisional' if provisional else 'listed'} "


def _member(game_type: str, player_id: str, skill: Skill) -> str:
    """The player's entry in the ranking, which sorts by rating, best first, and then by id."""
    score = 5 * 10 ** (SCORE_DIGITS - 1) - round(skill.ordinal * 10**9)
    return f"{_prefix(game_type, skill.provisional)}{score:0{SCORE_DIGITS}}{player_id}"


def _distinguishing_length(ids: Sequence[str]) -> int:
    length = 1
    while len({each[:length] for each in ids}) < len(set(ids)):
        length += 1
    return length


def _shortened(skill: Skill) -> StoredRating:
    count = len(skill.opponents)
    return StoredRating(mu=skill.mu, sigma=skill.sigma, games=skill.games, opponent_count=count)


def _skill(stored: StoredRating) -> Skill:
    opponents = tuple(stored.opponents) or ("",) * stored.opponent_count
    return Skill(stored.mu, stored.sigma, stored.games, opponents, stored.ledger_size)


def _parse_skill(data: bytes) -> Skill:
    try:
        return _skill(StoredRating.FromString(data))
    except DecodeError:
        raise LedgerDamaged(NOT_PARSED) from None


def _rated_game(found: Any, data: bytes) -> RatedGame:
    index, entry, _ = parse_row(found)
    result = entry.rated_result
    try:
        stored = StoredRatingChanges.FromString(data)
        before = [*map(_skill, stored.before)]
        rated = zip(rate(result, before, index), stored.opponent_counts_after, strict=True)
        after = [skill._replace(opponents=("",) * count) for skill, count in rated]
    except (DecodeError, ValueError, ArithmeticError):
        raise LedgerDamaged(NOT_PARSED) from None
    return RatedGame(
        game_id=entry.game_id,
        game_type=result.game_type,
        ledger_index=index,
        finish_time=result.finish_time,
        changes=show_changes(result, before, after),
    )
