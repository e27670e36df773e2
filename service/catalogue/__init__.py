"""The list of games on offer."""
