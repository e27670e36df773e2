#!lua flags=no-writes
-- Return those of the due sets in KEYS that hold an overdue task.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local found = {}
for _, key in ipairs(KEYS) do
  if redis.call('ZCOUNT', key, '-inf', now) > 0 then
    found[#found + 1] = key
  end
end
return found
