"""Hints: asked for by a seat, worked out by a bot, and read by that seat alone."""
