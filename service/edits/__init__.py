"""Changing what is no part of play: metadata, a lobby's options, names, and hidden text."""
