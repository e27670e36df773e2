#!lua
-- Count a request against a limit for the minute; for an app, only if its key is right.
-- KEYS: the counter, and maybe the app. ARGV: the limit, the cost, and maybe a key's digest.
-- Returns -1 for a wrong key, the milliseconds to wait if over the limit, or else 0.
if KEYS[2] then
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
