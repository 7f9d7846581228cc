#!lua
-- Applies a batch of changes to one generation of a read model, and moves its checkpoint.
-- KEYS: the generation's rows, its index.
-- ARGV: the checkpoint that the batch follows, the new one, the score that is indexed as zero, and
--       then four values a change.
-- Returns 0 if the checkpoint is another: the batch is applied already, or the generation is gone.
local rows, index = KEYS[1], KEYS[2]
if redis.call('HGET', rows, '@checkpoint') ~= ARGV[1] then return 0 end

-- Redis rolls nothing back, so whatever can fail does so before the first write.
redis.call('ZCARD', index)
local writes = {{'HSET', rows, '@checkpoint', ARGV[2]}}
local function write(...) writes[#writes + 1] = {...} end
local function add(row, amount)
  local old = tonumber(redis.call('HGET', rows, row) or 0)
  write('HSET', rows, row, string.format('%.0f', old + amount))
  return old, old + amount
end
local function scored(prefix, score, member)
  return prefix .. string.format('%016.0f', score + ARGV[3]) .. member
end

for i = 4, #ARGV, 4 do
  local kind, name, value, member = unpack(ARGV, i, i + 3)
  if kind == 'put' then
    write('HSET', rows, name, value)
  elseif kind == 'add' then
    add(name, value)
  elseif kind == 'index' then
    write('ZADD', index, '0', name)
  elseif kind == 'unindex' then
    write('ZREM', index, name)
  else
    local old, new = add(name .. member, value)
    write('ZREM', index, scored(name, old, member))
    write('ZADD', index, '0', scored(name, new, member))
  end
end
for _, command in ipairs(writes) do redis.call(unpack(command)) end
return 1
