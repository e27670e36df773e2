"""The bots: one player for each game."""
