"""Seeks, and pairing them into matches."""
