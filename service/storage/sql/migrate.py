"""Bringing the database's tables up to date, safely when several processes try at once."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from service.storage.sql.database import Database

_LOCK = 0x7061726C


def migrate(database: Database) -> str:
    """Run the migrations that are wanting, in one transaction. Returns what was done, in words."""

    def upgrade(connection: Connection) -> str:
        if not database.is_sqlite:  # SQLite lets in one writer at a time as it is.
            connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
        config = Config(attributes={"connection": connection})
        folder = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        scripts = ScriptDirectory.from_config(config)
        now, latest = (
            MigrationContext.configure(connection).get_current_revision(),
            scripts.get_current_head(),
        )
        if now == latest:
            return f"The database is up to date, at revision {now}."
        if now and now not in {each.revision for each in scripts.walk_revisions()}:
            return f"The database is at a later release's revision, {now}, and is left as it is."
        command.upgrade(config, "head")
        return f"The database is now at revision {latest}."

    return database.write(upgrade)
