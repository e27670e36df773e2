#!lua flags=no-writes
-- Return 1 if the app has a working key whose digest begins so. KEYS: the app. ARGV: the beginning.
local app = redis.call('HMGET', KEYS[1], 'key', 'old_key', 'old_key_until')
local function fits(digest)
  return digest and string.sub(digest, 1, #ARGV[1]) == ARGV[1]
end
local in_grace = fits(app[2]) and tonumber(app[3]) > tonumber(redis.call('TIME')[1])
return (fits(app[1]) or in_grace) and 1 or 0
