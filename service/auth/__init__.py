"""Who is calling: credentials, rate limits and idempotency keys."""
