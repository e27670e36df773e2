#!lua flags=allow-oom
-- Take a shard's overdue errands, and put them off for a lease, in case this worker dies.
-- KEYS: the due set. ARGV: the lease in milliseconds, the most to take.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local errands = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, ARGV[2])
for _, errand in ipairs(errands) do
  redis.call('ZADD', KEYS[1], now + ARGV[1], errand)
end
return errands
