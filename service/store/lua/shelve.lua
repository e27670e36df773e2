#!lua
-- Put a thing on an app's shelf, if there is room, or take it off.
-- KEYS: the shelf, and the key for the thing's body.
-- ARGV: its id, its summary ('' to take it off), its body, the shelf's room.
-- Returns 1 if done, or 0 if the shelf is full or the thing was not there.
if ARGV[2] == '' then
  redis.call('DEL', KEYS[2])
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
