"""Every Redis key, script and queue name. Nothing else talks to Redis."""
