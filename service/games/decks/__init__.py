"""Decks of category cards: the built-in ones, and the reader of those that people upload."""
