"""Creating, reading and playing a match of any game."""
