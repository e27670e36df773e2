#!lua
-- Count a request against a limit for the minute; with a key or a player's token, only if it is right.
-- KEYS: the counter, and maybe the app or the player's tokens.
-- ARGV: the limit, the cost, maybe the credential's digest, and for a token its field.
-- Returns -1 for a wrong credential, the milliseconds to wait if over the limit, or else 0.
if ARGV[4] then
  if string.sub(redis.call('HGET', KEYS[2], ARGV[4]) or '', 1, #ARGV[3]) ~= ARGV[3] then
    return -1
  end
elseif KEYS[2] then
  local app = redis.call('HMGET', KEYS[2], 'key', 'old_key', 'old_key_until')
  if app[1] ~= ARGV[3] then
    if app[2] ~= ARGV[3] or tonumber(app[3]) <= tonumber(redis.call('TIME')[1]) then
      return -1
    end
  end
end
-- A counter is not worth a write to disk, or to a replica.
redis.set_repl(redis.REPL_NONE)
local cost = tonumber(ARGV[2])
local count = redis.call('INCRBY', KEYS[1], cost)
if count == cost then
  redis.call('PEXPIRE', KEYS[1], 60000)
end
if count - cost >= tonumber(ARGV[1]) then
  return math.max(redis.call('PTTL', KEYS[1]), 1)
end
return 0
