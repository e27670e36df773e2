"""Ratings and leaderboards, apart for each app and pool."""
