#!lua
-- Add an item to an app's collection, if there is room, or remove it.
-- KEYS: the collection, the key of the item's body, and the set of whatever still holds that body.
-- ARGV: its id, its summary ('' to remove it), its body, the collection's limit.
-- Returns 1 if done, or 0 if the collection is full or the item was not there.
if ARGV[2] == '' then
  if redis.call('EXISTS', KEYS[3]) == 0 then
    redis.call('DEL', KEYS[2])
  end
  return redis.call('HDEL', KEYS[1], ARGV[1])
end
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  if redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[4]) then
    return 0
  end
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  if ARGV[3] ~= '' then
    redis.call('SET', KEYS[2], ARGV[3])
  end
end
return 1
