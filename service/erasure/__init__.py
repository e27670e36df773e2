"""Erasing a person: from one seat, or from everything that an app holds."""
