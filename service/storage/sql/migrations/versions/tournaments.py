"""Tournaments, their entrants and their pairings."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

revision, down_revision = "2", "1"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("app", "name", "system", "status")),
        Column("plan", LargeBinary, nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("total_rounds", "round", "entries")),
        *(Column(name, Text) for name in ("host", "start_request")),
        Column("created", BigInteger, nullable=False),
        Column("starts", BigInteger),
    )
    op.create_index("tournaments_by_app", "tournaments", ["app", "created", "id"])
    op.create_index("tournaments_by_status", "tournaments", ["app", "status", "created", "id"])
    op.create_index("tournaments_by_host", "tournaments", ["app", "host"])
    op.create_table(
        "entrants",
        Column("tournament", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("request", Text, nullable=False),
        *(Column(name, Text) for name in ("player_id", "handle", "name", "bot")),
        Column("withdrawn", Boolean, nullable=False),
        Column("rank", Integer, nullable=False),
        *(Column(name, Double, nullable=False) for name in ("points", "tiebreak")),
    )
    op.create_index("entrants_by_handle", "entrants", ["handle"])
    op.create_table(
        "pairings",
        Column("tournament", Text, primary_key=True),
        *(Column(name, Integer, primary_key=True) for name in ("round", "number")),
        *(Column(name, Text) for name in ("match_id", "ranks")),
        Column("entrants", Text, nullable=False),
        Column("opened", Boolean, nullable=False),
    )
    op.create_index("pairings_by_match", "pairings", ["match_id"])
