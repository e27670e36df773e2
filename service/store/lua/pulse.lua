#!lua
-- The API's sign of life. A long gap since the last one is recorded as an outage.
-- KEYS: the pulse. ARGV: 1 to beat or 0 only to look, and the shortest outage in milliseconds.
-- Returns the time, the last beat, and the latest outages as "from-to from-to ".
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local pulse = redis.call('HMGET', KEYS[1], 'beat', 'outages')
local beat, outages = tonumber(pulse[1]) or now, pulse[2] or ''
if ARGV[1] == '1' then
  if now - beat > tonumber(ARGV[2]) then
    outages = outages .. string.format('%d-%d ', beat, now)
    if #outages > 2800 then
      outages = string.gsub(outages, '^%S+ ', '')
    end
  end
  beat = now
  redis.call('HSET', KEYS[1], 'beat', string.format('%d', now), 'outages', outages)
end
return {now, beat, outages}
