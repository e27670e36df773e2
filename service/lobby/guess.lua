#!lua
-- Count a join code against an allowance that refills steadily. Returns the milliseconds to wait, or 0.
-- KEYS: the allowance, whose time to live is its debt; and the mark that this code has worked.
-- ARGV: 1 if the code is right, the wrong codes allowed a minute, and those allowed at once.
redis.set_repl(redis.REPL_NONE)
local right, each = ARGV[1] == '1', 60000 / ARGV[2]
local debt = math.max(redis.call('PTTL', KEYS[1]), 0)
local wait = math.floor(debt - (ARGV[3] - 1) * each)
if wait > 0 and not (right and redis.call('EXISTS', KEYS[2]) == 1) then
  return wait
end
if right then
  redis.call('SET', KEYS[2], '', 'EX', 3600)
else
  redis.call('SET', KEYS[1], '', 'PX', math.ceil(debt + each))
end
return 0
