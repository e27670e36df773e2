#!lua flags=allow-oom
-- Number a change to an app's webhooks, which may be a deletion from a full Redis. KEYS: the app.
return redis.call('HINCRBY', KEYS[1], 'subscriptions', 1)
