"""Bots for Mamie Moule Maki."""
