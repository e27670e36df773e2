"""Umpires: the route by which an app rules, and the task by which the server does."""
