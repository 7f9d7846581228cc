"""The index of players' names, which every script that writes or deletes a name keeps in step.

Each partition has a sorted set beside its profiles. A profile's field `words` is its name as it is
searched, and has an entry from each word on: "ann lee" has "ann lee" and "lee", each followed by
NUL and the player's id.
"""

import regex

from rapsheet.service.players.visible_text import visible_form
from rapsheet.service.redis.keyspace import Keyspace

MAX_LENGTH = 64
MAX_WORDS = 8

# For a script whose keys are `script_keys`. A damaged index must stop no sign-up or deletion.
LUA = """
local function each_entry(...)
  local words, id = redis.call('HGET', KEYS[1], 'words') or '', string.match(KEYS[1], '[^:]+$')
  for start in string.gmatch(words, '()[^ ]+') do
    local command = {...}
    command[#command + 1] = string.sub(words, start) .. '\\0' .. id
    redis.pcall(unpack(command))
  end
end
local function index() each_entry('ZADD', KEYS[3], '0') end
local function unindex() each_entry('ZREM', KEYS[3]) end
"""


def index_key(keys: Keyspace, partition: int) -> str:
    return keys.within(partition, "names")


def script_keys(keys: Keyspace, player_id: str) -> tuple[str, str, str]:
    """The player's profile, their quota of games, and their partition's index."""
    index = index_key(keys, keys.partition_of(player_id))
    return keys.of("player", player_id), keys.of("hosting", player_id), index


def words_of(text: str) -> str:
    """A name or a query without case, accents or punctuation, unless that is all that it has."""
    visible = visible_form(text)
    words = regex.sub(r"[\p{P}\p{Cc}]", " ", visible).split() or visible.split()
    return " ".join(words[:MAX_WORDS])[:MAX_LENGTH].strip()


def first_match(words: str, query: str) -> str | None:
    """The lowest of a name's entries that a query finds, so that it finds each player once."""
    parts = words.split(" ")
    entries = (" ".join(parts[start:]) for start in range(len(parts)))
    return min((each for each in entries if each.startswith(query)), default=None)
