"""Apps, their callers, and what they own besides matches: keys, decks and webhooks."""
