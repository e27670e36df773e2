"""Macaryoshka puzzles: positions with a forced win, and attempts at them."""
