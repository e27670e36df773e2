"""Data that Parlour ships: decks, answer banks and word lists."""
