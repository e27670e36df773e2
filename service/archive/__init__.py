"""Rated and kept matches, which outlive Redis."""
