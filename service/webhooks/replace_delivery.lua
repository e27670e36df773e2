#!lua
-- Replace a delivery if nobody else has, and say when it is next due.
-- KEYS: the delivery, the due set. ARGV: as it was read, as it is to be, its task, when ('' for never).
local stored = redis.call('GET', KEYS[1])
if stored == ARGV[2] then
  return 1
elseif stored == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL')
elseif stored then
  return 0
end
if stored and ARGV[4] ~= '' then
  redis.call('ZADD', KEYS[2], ARGV[4], ARGV[3])
else
  redis.call('ZREM', KEYS[2], ARGV[3])
end
return stored and 1 or 0
