#!lua
-- Replace an item's summary, unless it has been removed. KEYS: the collection. ARGV: its id, its summary.
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
