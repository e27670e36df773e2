#!lua flags=no-writes
-- The time in milliseconds. KEYS: any key, to choose the server.
local time = redis.call('TIME')
return time[1] * 1000 + math.floor(time[2] / 1000)
