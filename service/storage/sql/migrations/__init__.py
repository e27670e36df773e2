"""Alembic's folder. A migration only adds, so that an older process runs on beside a newer."""
