"""Hosting matches of any game: the use cases, and the one path by which a match changes."""
