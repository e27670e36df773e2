"""Players, results, ratings and the archive."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

revision, down_revision = "1", None


def upgrade() -> None:
    serial = BigInteger().with_variant(Integer(), "sqlite")
    op.create_table(
        "apps", Column("id", Text, primary_key=True), Column("voids", Integer, nullable=False)
    )
    op.create_table(
        "players",
        Column("pk", serial, primary_key=True),
        Column("app", Text, nullable=False),
        *(Column(name, Text) for name in ("player_id", "handle", "name")),
        Column("created", BigInteger, nullable=False),
    )
    op.create_index("players_by_id", "players", ["app", "player_id"], unique=True)
    op.create_index("players_by_handle", "players", ["app", "handle"])
    op.create_table(
        "results",
        Column("pk", serial, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("match_id", "app", "game", "pool")),
        *(Column(name, BigInteger, nullable=False) for name in ("ended", "recorded")),
        Column("rated", Boolean, nullable=False),
        *(Column(name, Text) for name in ("unrated_because", "company")),
    )
    op.create_index("results_by_match", "results", ["match_id"], unique=True)
    op.create_index("results_by_pool", "results", ["app", "pool", "rated", "pk"])
    op.create_index("results_by_company", "results", ["company", "ended"])
    op.create_table(
        "result_seats",
        Column("result", BigInteger, primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("player", BigInteger),
        Column("anonymous", Boolean, nullable=False),
        Column("bot", Text),
        Column("rank", Integer, nullable=False),
        Column("resigned", Boolean, nullable=False),
        *(Column(name, Integer) for name in ("change", "rating", "deviation")),
    )
    op.create_index("result_seats_by_player", "result_seats", ["player", "result"])
    op.create_table(
        "totals",
        Column("player", BigInteger, primary_key=True),
        Column("game", Text, primary_key=True),
        *(Column(name, Integer, nullable=False) for name in ("matches", "wins")),
    )
    op.create_table(
        "ratings",
        Column("player", BigInteger, primary_key=True),
        Column("pool", Text, primary_key=True),
        Column("app", Text, nullable=False),
        *(Column(name, Double, nullable=False) for name in ("mu", "sigma")),
        Column("matches", Integer, nullable=False),
        Column("played", BigInteger, nullable=False),
        Column("points", Integer, nullable=False),
        Column("established", Boolean, nullable=False),
    )
    op.create_index("ratings_in_order", "ratings", ["app", "pool", "points", "player"])
    op.create_index(
        "ratings_established", "ratings", ["app", "pool", "established", "points", "player"]
    )
    op.create_table(
        "rating_counts",
        *(Column(name, Text, primary_key=True) for name in ("app", "pool")),
        Column("points", Integer, primary_key=True),
        *(Column(name, Integer, nullable=False) for name in ("players", "established")),
    )
    op.create_table(
        "archive",
        Column("match_id", Text, primary_key=True),
        Column("app", Text, nullable=False),
        Column("revision", Integer, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_table(
        "archive_players",
        *(Column(name, Text, primary_key=True) for name in ("match_id", "player_key")),
    )
    op.create_index("archive_by_player", "archive_players", ["player_key", "match_id"])
