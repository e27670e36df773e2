"""Ratings against a simulated population, and what players and their results cost."""
