#!lua flags=allow-oom
-- Drop some of a deck's holders, and the deck too if it was deleted and has none left.
-- KEYS: the app's decks, the deck's body, its holders. ARGV: its id, then the holders to drop.
-- Returns whether it is still held, and whether the app still lists it.
if #ARGV > 1 then
  redis.call('ZREM', KEYS[3], unpack(ARGV, 2))
end
local held, listed = redis.call('EXISTS', KEYS[3]), redis.call('HEXISTS', KEYS[1], ARGV[1])
if held + listed == 0 then
  redis.call('UNLINK', KEYS[2])
end
return {held, listed}
