"""The database, for what lasts: SQLite in the data folder, or PostgreSQL."""
