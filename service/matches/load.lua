#!lua flags=no-writes
-- All that a request needs to know of a match, as of one instant.
-- KEYS: the match, its receipts, the shard's subscriptions, and the log if there is a match.
-- ARGV: a receipt's name, the app if there is no match yet, and how to count a channel's followers.
local time = redis.call('TIME')
local match = redis.call('HMGET', KEYS[1], 'format', 'game', 'record', 'deleted', 'app')
return {
  time[1] * 1000 + math.floor(time[2] / 1000),
  match[1],
  match[2],
  match[3],
  match[4],
  redis.call('HGET', KEYS[2], ARGV[1]),
  redis.call('HGET', KEYS[3], match[5] or ARGV[2]),
  KEYS[4] and redis.call('LLEN', KEYS[4]) or 0,
  ARGV[3] and redis.pcall('PUBSUB', ARGV[3], ARGV[4])[2] or 1,
}
