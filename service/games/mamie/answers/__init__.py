"""Answers as people type them: whether one has the right form, and whether two are the same."""
