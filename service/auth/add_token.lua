#!lua
-- Add a player's token, unless it is there. Returns 0 if the player is at the limit.
-- KEYS: the player's tokens. ARGV: its field, its value, the limit.
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  if redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) then
    return 0
  end
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
return 1
