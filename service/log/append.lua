#!lua
-- Appends one command's events, points to them in the feed, and sets the game's due time.
-- KEYS: the game's stream, the partition's feed, the partition's due times.
-- ARGV: expected version, expected head hash, game id, feed pointer, due time or '', the hint for
--       other replicas, 1 if the sender subscribes to hints itself, and then the type, hash
--       and bytes of each event.
-- Returns the position in the feed, or 0 if the head is not the one expected.
local version = tonumber(ARGV[1])
local newest = redis.pcall('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')
if newest.err then
  -- An archived game's key is a string. Any other failure must not pass for a conflict.
  return redis.call('TYPE', KEYS[1]).ok == 'string' and 0 or newest
end
local head = newest[1]
local found = head and head[1] .. head[2][4] or '0-0'
if found ~= ARGV[1] .. '-0' .. ARGV[2] then return 0 end

local last = redis.call('XREVRANGE', KEYS[2], '+', '-', 'COUNT', '1')[1]
local position = last and tonumber(string.sub(last[1], 1, -3)) + 1 or 1
local digest = string.sub(redis.sha1hex((last and last[2][2] or '') .. ARGV[#ARGV - 1]), 1, 16)

-- Redis rolls nothing back, so the one key whose type no read has checked is written first.
if ARGV[5] == '' then
  redis.call('ZREM', KEYS[3], ARGV[3])
else
  redis.call('ZADD', KEYS[3], ARGV[5], ARGV[3])
end
for i = 8, #ARGV, 3 do
  version = version + 1
  redis.call('XADD', KEYS[1], string.format('%d-0', version),
    'type', ARGV[i], 'hash', ARGV[i + 1], 'event', ARGV[i + 2])
end
redis.call('XADD', KEYS[2], string.format('%d-0', position), 'digest', digest, 'commit', ARGV[4])

-- The hint is optional: pcall, since Redis may not allow pub/sub.
local subscribers = redis.pcall('PUBSUB', 'SHARDNUMSUB', KEYS[1])[2]
if (subscribers or math.huge) > tonumber(ARGV[7]) then redis.pcall('SPUBLISH', KEYS[1], ARGV[6]) end
return position
