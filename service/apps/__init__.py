"""Apps: their keys, and what an app can do with its own matches and players."""
