-- Move the job that was just pushed to its fair place, so that a queue serves its apps in turn.
-- The queue is in rounds, with at most one job of each app in a round.
-- KEYS: the RQ queue, the places of its jobs, each app's last round. ARGV: the job, its app.
local queue, places, rounds, job, app = KEYS[1], KEYS[2], KEYS[3], ARGV[1], 'app:' .. ARGV[2]
local head = redis.call('LINDEX', queue, 0)
if not head or head == job then
  redis.call('DEL', places, rounds)
end
if not head then
  return
end
local first = redis.call('ZSCORE', places, head) or redis.call('ZRANGE', places, 0, 0, 'WITHSCORES')[2]
redis.call('ZREMRANGEBYSCORE', places, '-inf', '(' .. (first or 0))
local round = math.max(math.floor(first or 0), (redis.call('HGET', rounds, app) or -1) + 1)
-- The fraction keeps a round in order of arrival.
local place = round + redis.call('HINCRBY', rounds, 'arrivals', 1) % 2 ^ 24 / 2 ^ 24
redis.call('HSET', rounds, app, round)
redis.call('ZADD', places, string.format('%.17g', place), job)
redis.call('EXPIRE', places, 3600)
redis.call('EXPIRE', rounds, 3600)
local later = redis.call('ZRANGEBYSCORE', places, round + 1, '+inf', 'LIMIT', 0, 1)[1]
if later and redis.call('LREM', queue, -1, job) == 1 then
  if redis.call('LINSERT', queue, 'BEFORE', later, job) <= 0 then
    redis.call('RPUSH', queue, job)
  end
end
