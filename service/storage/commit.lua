#!lua
-- The one commit: a batch of writes, made only if the match is still at the version that was read.
-- Lua does not roll back, so every check comes before the first write, and nothing after it raises.
-- KEYS: the log, the keys that must not exist, then one key for each write.
-- ARGV: the version, the first new log entry, the count of keys that must not exist, a command to
-- publish with; for each write, its count of arguments, its command and its arguments; then each
-- channel and its signal.
-- Returns 0 if a requirement is not met, 1 if all is done, or else the error of a write that failed.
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
-- Only the command and the key are judged, but its arguments must be enough in number.
local at, filler = 5, {'0', '0', '0', '0'}
for key = 2 + absent, #KEYS do
  local count = tonumber(ARGV[at])
  if not redis.acl_check_cmd(ARGV[at + 1], KEYS[key], unpack(filler, 1, math.min(count, 4))) then
    return redis.error_reply('NOPERM The user may not ' .. ARGV[at + 1] .. ' this key.')
  end
  at = at + 2 + count
end
local outcome = 1
local function try(...)
  local reply = redis.pcall(...)
  outcome = type(reply) == 'table' and reply.err or outcome
end
at = 5
for key = 2 + absent, #KEYS do
  local count = tonumber(ARGV[at])
  try(ARGV[at + 1], KEYS[key], unpack(ARGV, at + 2, at + 1 + count))
  at = at + 2 + count
end
for signal = at, #ARGV, 2 do
  try(ARGV[4], ARGV[signal], ARGV[signal + 1])
end
return outcome
