#!lua flags=allow-oom
-- Keep the receipt of what has been done, unless one is there. Returns whichever is kept.
-- KEYS: the receipt's key. ARGV: its name, the receipt, its life in milliseconds.
if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 1 then
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
end
return redis.call('HGET', KEYS[1], ARGV[1])
