"""The word game's decks: the built-in ones, and each app's own."""
