#!lua flags=no-writes
-- Which of these due sets hold something overdue, by their places in KEYS.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local places = {}
for place, key in ipairs(KEYS) do
  if redis.call('ZCOUNT', key, '-inf', now) > 0 then
    places[#places + 1] = place
  end
end
return places
