#!lua
-- The one commit: a batch of writes, made only if the match is still at the version that was read.
-- Lua does not roll back, so every check comes before the first write.
-- KEYS: the log, the keys that must not exist, then one key for each write.
-- ARGV: the version, the first new log entry, the count of keys that must not exist, a channel and
-- its signal, then for each write: its count of arguments, its command, its arguments.
local version = tonumber(ARGV[1])
if redis.call('LLEN', KEYS[1]) ~= version then
  -- The first entry holds the commit's id, so one that was sent twice is known.
  return redis.call('LINDEX', KEYS[1], version) == ARGV[2] and 1 or 0
end
local absent = tonumber(ARGV[3])
for key = 2, 1 + absent do
  if redis.call('EXISTS', KEYS[key]) == 1 then
    return 0
  end
end
local at = 6
for key = 2 + absent, #KEYS do
  local count = tonumber(ARGV[at])
  redis.call(ARGV[at + 1], KEYS[key], unpack(ARGV, at + 2, at + 1 + count))
  at = at + 2 + count
end
if ARGV[4] ~= '' then
  redis.call('PUBLISH', ARGV[4], ARGV[5])
end
return 1
