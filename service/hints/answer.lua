#!lua
-- Keep a hint's answer, unless its match has been removed, and end its task.
-- KEYS: the match, the due set. ARGV: the hint's field, its answer, its task.
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
return redis.call('ZREM', KEYS[2], ARGV[3])
