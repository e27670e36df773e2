"""A match's numbered events, as a list, a long-poll or a stream."""
