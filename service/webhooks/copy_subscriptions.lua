#!lua flags=allow-oom
-- Copy an app's subscriptions to one shard, unless a later copy is there.
-- KEYS: the shard's subscriptions. ARGV: the app, the copy's revision, the copy ('' for none).
local revision = ARGV[1] .. ' revision'
if tonumber(ARGV[2]) > tonumber(redis.call('HGET', KEYS[1], revision) or 0) then
  redis.call('HSET', KEYS[1], revision, ARGV[2], ARGV[1], ARGV[3])
end
