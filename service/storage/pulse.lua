#!lua
-- The API's sign of life. A long gap since the last one is recorded as an outage.
-- KEYS: the pulse. ARGV: 1 to beat or 0 only to look, and the shortest outage in milliseconds.
-- Returns the time, the last beat, the latest outages as "from-to from-to ", and likewise the last
-- stretch of time that the clock was set back from.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local pulse = redis.call('HMGET', KEYS[1], 'beat', 'outages', 'undone')
local beat, outages, undone = tonumber(pulse[1]) or now, pulse[2] or '', pulse[3] or ''
if beat - now > 1000 then
  -- The clock has been set back, so an outage that ends in the future was only its leap ahead.
  local leapt_to = now
  outages = string.gsub(outages, '(%d+)-(%d+) ', function(from, to)
    if tonumber(to) > now then
      leapt_to = leapt_to == now and tonumber(to) or leapt_to
      return ''
    end
  end)
  beat, undone = now, string.format('%d-%d ', leapt_to, beat)
  redis.call('HSET', KEYS[1], 'beat', string.format('%d', now), 'outages', outages, 'undone', undone)
end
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
return {now, beat, outages, undone}
