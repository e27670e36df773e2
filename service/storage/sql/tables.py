"""The tables. Times are milliseconds since 1970. A change here needs a file in `migrations`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()
# SQLite numbers rows by itself only in a column of this very type.
_Serial = BigInteger().with_variant(Integer(), "sqlite")

apps = Table(
    "apps",
    metadata,
    Column("id", Text, primary_key=True),
    Column("voids", Integer, nullable=False),
)
"""A row to lock, so that an app's results, erasures and archive change one at a time."""

players = Table(
    "players",
    metadata,
    Column("pk", _Serial, primary_key=True),
    Column("app", Text, nullable=False),
    Column("player_id", Text),
    Column("handle", Text),
    Column("name", Text),
    Column("created", BigInteger, nullable=False),
    Index("players_by_id", "app", "player_id", unique=True),
    Index("players_by_handle", "app", "handle"),
)
"""One with no `player_id` stands in for somebody erased, so that ratings can be rebuilt."""

results = Table(
    "results",
    metadata,
    Column("pk", _Serial, primary_key=True),
    Column("match_id", Text, nullable=False),
    Column("app", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("pool", Text, nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("recorded", BigInteger, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("unrated_because", Text),
    Column("company", Text),
    Index("results_by_match", "match_id", unique=True),
    Index("results_by_pool", "app", "pool", "rated", "pk"),
    Index("results_by_company", "company", "ended"),
)
"""`pk` is the order in which they were rated. `company` names who played, unless the app chose."""

result_seats = Table(
    "result_seats",
    metadata,
    Column("result", BigInteger, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", BigInteger),
    Column("anonymous", Boolean, nullable=False),
    Column("bot", Text),
    Column("rank", Integer, nullable=False),
    Column("resigned", Boolean, nullable=False),
    Column("change", Integer),
    Column("rating", Integer),
    Column("deviation", Integer),
    Index("result_seats_by_player", "player", "result"),
)

totals = Table(
    "totals",
    metadata,
    Column("player", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player", BigInteger, primary_key=True),
    Column("pool", Text, primary_key=True),
    Column("app", Text, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    Column("played", BigInteger, nullable=False),
    Column("points", Integer, nullable=False),
    Column("established", Boolean, nullable=False),
    Index("ratings_in_order", "app", "pool", "points", "player"),
    Index("ratings_established", "app", "pool", "established", "points", "player"),
)

rating_counts = Table(
    "rating_counts",
    metadata,
    Column("app", Text, primary_key=True),
    Column("pool", Text, primary_key=True),
    Column("points", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
    Column("established", Integer, nullable=False),
)
"""How many players have each rating, so that a rank is a short sum and not a long count."""

archive = Table(
    "archive",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("app", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

archive_players = Table(
    "archive_players",
    metadata,
    Column("match_id", Text, primary_key=True),
    Column("player_key", Text, primary_key=True),
    Index("archive_by_player", "player_key", "match_id"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("app", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("plan", LargeBinary, nullable=False),
    Column("system", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("total_rounds", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("entries", Integer, nullable=False),
    Column("host", Text),
    Column("created", BigInteger, nullable=False),
    Column("starts", BigInteger),
    Column("start_request", Text),
    Index("tournaments_by_app", "app", "created", "id"),
    Index("tournaments_by_status", "app", "status", "created", "id"),
    Index("tournaments_by_host", "app", "host"),
)
"""`entries` numbers the entrants. `host` is a player's handle, and empty once they are erased.

`start_request` tells a retry from a second start, even if the first left no receipt in Redis.
"""

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("request", Text, nullable=False),
    Column("player_id", Text),
    Column("handle", Text),
    Column("name", Text),
    Column("bot", Text),
    Column("withdrawn", Boolean, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("points", Double, nullable=False),
    Column("tiebreak", Double, nullable=False),
    Index("entrants_by_handle", "handle"),
)
"""`request` tells a retry from another entry. The last three are the settled standings."""

pairings = Table(
    "pairings",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match_id", Text),
    Column("entrants", Text, nullable=False),
    Column("opened", Boolean, nullable=False),
    Column("ranks", Text),
    Index("pairings_by_match", "match_id"),
)
"""A table of a round or, with no match, a bye. `ranks` is empty if the match gave no result."""
