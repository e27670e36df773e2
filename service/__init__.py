"""Parlour: a referee for turn-based tabletop games."""
