#!lua flags=allow-oom
-- Take a due set's overdue tasks, and put them off for a lease, in case this worker dies.
-- KEYS: the due set. ARGV: the most to take, and the lease in milliseconds.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local tasks = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, ARGV[1])
for _, task in ipairs(tasks) do
  -- No match waits for a delivery, and checking on a long backlog of them is costly.
  local leases = string.find(task, '^delivery:') and 3 or 1
  redis.call('ZADD', KEYS[1], now + leases * ARGV[2], task)
end
return tasks
