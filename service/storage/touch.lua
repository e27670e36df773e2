#!lua flags=allow-oom
-- A write for WAIT to wait on, which even a full Redis takes. KEYS: a key that nothing reads.
return redis.call('SET', KEYS[1], '', 'PX', 1000)
