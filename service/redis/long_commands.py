"""Keeps a command within the 3,999 arguments that ElastiCache Serverless takes, and atomic.

A longer one becomes a script whose arguments are packed into one.
"""

from collections.abc import Sequence

from rapsheet.domain.chain import frame
from rapsheet.service.redis.connection import Argument

MAX_ARGUMENTS = 3990  # leaves room for the command's name, a script and its count of keys

# The inverse of `frame`.
UNPACK = """
local ARGV = (function(packed)
  local values, at = {}, 1
  while at <= #packed do values[#values + 1], at = struct.unpack('>I4c0', packed, at) end
  return values
end)(ARGV[1])
"""

# ARGV: a command that takes a key and any number of members, then those. Its replies are joined.
IN_PARTS = """
local count, found = nil, {}
for at = 2, #ARGV, 1000 do
  local reply = redis.call(ARGV[1], KEYS[1], unpack(ARGV, at, math.min(at + 999, #ARGV)))
  if type(reply) == 'number' then
    count = (count or 0) + reply
  else
    for _, value in ipairs(reply) do found[#found + 1] = value end
  end
end
return count or found
"""
# The source of a script that does the same, for each such command.
IN_PARTS_SOURCES = {
    **dict.fromkeys(["HMGET", "ZMSCORE"], f"#!lua flags=no-writes{IN_PARTS}"),
    **dict.fromkeys(["HDEL", "ZREM", "SREM"], f"#!lua flags=allow-oom{IN_PARTS}"),
}


def unpacking(source: str) -> str:
    """The same script, for arguments that are `packed`."""
    flags, _, body = source.partition("\n")
    return flags + UNPACK + body


def packed(arguments: Sequence[Argument]) -> bytes:
    return frame(*[each if isinstance(each, bytes) else str(each).encode() for each in arguments])
