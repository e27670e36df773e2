#!lua flags=no-writes
-- All that a request needs to know of a match, as of one instant.
-- KEYS: the match, its receipts, the shard's subscriptions.
-- ARGV: a receipt's name, and the app if there is no match yet.
local time = redis.call('TIME')
local match = redis.call('HMGET', KEYS[1], 'format', 'game', 'record', 'app')
return {
  time[1] * 1000 + math.floor(time[2] / 1000),
  match[1],
  match[2],
  match[3],
  redis.call('HGET', KEYS[2], ARGV[1]),
  redis.call('HGET', KEYS[3], match[4] or ARGV[2]),
}
