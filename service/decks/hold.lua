#!lua
-- Note that a match needs a deck. Returns 0 if the deck is gone.
-- KEYS: the app's decks, the deck's body, its holders. ARGV: the match's key, the time.
if redis.call('EXISTS', KEYS[2]) == 0 then
  return 0
end
redis.call('ZADD', KEYS[3], ARGV[2], ARGV[1])
return 1
