#!lua flags=allow-oom
-- Take a shard's overdue errands, and put them off for a lease, in case this worker dies.
-- KEYS: the due set. ARGV: the most to take, the lease in milliseconds, and a delivery's lease.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local errands = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, ARGV[1])
for _, errand in ipairs(errands) do
  local lease = string.find(errand, '^delivery:') and ARGV[3] or ARGV[2]
  redis.call('ZADD', KEYS[1], now + lease, errand)
end
return errands
