"""Mamie Moule Maki: eight categories, one letter, two minutes, then the argument."""
