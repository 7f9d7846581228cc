"""The ratings in Redis: each player's, the lists, and what each rated game changed.

They are written with the ledger's entries. A game's changes have its entry's stream id, and link to
each player's previous ones, so a player's history needs no index. To save memory, a link is named
by only as much of the player's id as tells the game's seats apart.
"""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import DecodeError

from rapsheet.domain.ledger.ratings import Skill, rate, show_changes
from rapsheet.service.ledger.store import LedgerDamaged, LedgerKeys, Write, parse_row, stream_id
from rapsheet.service.redis.database import Database, Script
from rapsheet.storage.v1.ledger_pb2 import StoredRating, StoredRatingChanges
from rapsheet.v1.rating_pb2 import RatedGame, RatedResult

SCORE_DIGITS = 13
GAMES_AT_ONCE = 32  # of a player's history, in one script
NEWCOMER = Skill()
NOT_PARSED = "it has a rating of an unknown form"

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


class RatingsStore:
    def __init__(self, database: Database, keys: LedgerKeys) -> None:
        self._database = database
        self._keys = keys

    async def skills(self, wanted: Sequence[tuple[str, str]]) -> list[Skill]:
        """The skill for each game type and player; a newcomer's if they have no rated game."""
        fields = [f"{game_type} {player_id}" for game_type, player_id in wanted]
        found = await self._database.call("HMGET", self._keys.ratings, *fields) if fields else []
        return [parse_skill(each) if each else NEWCOMER for each in found]

    async def rated(self, game_type: str, player_ids: Sequence[str]) -> dict[str, Skill]:
        """The skills of those players who have a rated game."""
        skills = await self.skills([(game_type, player_id) for player_id in player_ids])
        return {who: skill for who, skill in zip(player_ids, skills, strict=True) if skill.games}

    async def count(self) -> int:
        return int(await self._database.call("HLEN", self._keys.ratings))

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
            was, member = _member(game_type, player_id, old), _member(game_type, player_id, new)
            writes += (
                Write("HSET", keys.ratings, [f"{game_type} {player_id}", stored]),
                Write("ZREM", keys.ranking, [was]),
                Write("ZADD", keys.ranking, [0, member]),
            )
            if not new.provisional:
                writes += (
                    Write("ZREM", keys.played, [was]),
                    Write("ZADD", keys.played, [new.last_played, member]),
                )
            links += player_id[:length], old.ledger_size
        counts = [len(skill.opponents) for skill in after]
        changes = StoredRatingChanges(before=map(_shortened, before), opponent_counts_after=counts)
        fields = stream_id(index), "changes", changes.SerializeToString(), *links
        return [*writes, Write("XADD", keys.changes, fields)]


def list_prefix(game_type: str, provisional: bool) -> str:
    return f"{game_type} {'provisional' if provisional else 'listed'} "


def sort_key(player_id: str, skill: Skill) -> str:
    """It sorts by rating, best first, and then by id."""
    score = 5 * 10 ** (SCORE_DIGITS - 1) - round(skill.ordinal * 10**9)
    return f"{score:0{SCORE_DIGITS}}{player_id}"


def _member(game_type: str, player_id: str, skill: Skill) -> str:
    """The player's entry in the ranking."""
    return list_prefix(game_type, skill.provisional) + sort_key(player_id, skill)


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
    last_game = stored.ledger_size, stored.last_played
    return Skill(stored.mu, stored.sigma, stored.games, opponents, *last_game)


def parse_skill(data: bytes) -> Skill:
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
