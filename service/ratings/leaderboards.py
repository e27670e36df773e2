"""A pool's players in order. No read grows with their number."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from sqlalchemy import Connection, Row, Select, func, select, tuple_

from service.auth import directory
from service.errors import Refusal
from service.games.shapes import Shape
from service.ratings import repository
from service.ratings.arithmetic import Rating
from service.storage.sql.tables import players, rating_counts, ratings

CURSOR = r"^-?[0-9]{1,6}_[0-9]{1,18}$"

_PLACE = tuple_(ratings.c.points, ratings.c.player)


class LeaderboardEntry(Shape, frozen=True):
    """A player's place."""

    rank: Annotated[int, Meta(description="From 1. Those with one rating share a rank.")]
    player_id: Annotated[str | None, Meta(description="Shown to the app, and to that player.")]
    handle: str
    name: str | None
    rating: int
    deviation: int
    matches: int
    provisional: bool


class Leaderboard(Shape, frozen=True):
    """Players, best first."""

    entries: list[LeaderboardEntry]
    next_cursor: str | None


class Board(NamedTuple):
    app: str
    pool: str
    established: bool

    def rows(self) -> Select[Any]:
        who = players.c.player_id, players.c.handle, players.c.name
        query = select(ratings.c.points, ratings.c.player, *who, *repository.COLUMNS)
        query = query.join_from(ratings, players, players.c.pk == ratings.c.player)
        query = query.where(ratings.c.app == self.app, ratings.c.pool == self.pool)
        return query.where(ratings.c.established == True) if self.established else query  # noqa: E712


def page(
    connection: Connection,
    board: Board,
    cursor: str | None,
    around: str | None,
    limit: int,
    now: int,
) -> Leaderboard:
    """Return the top, what follows a cursor, or the entries with one player in their middle."""
    above: Sequence[Row[Any]] = []
    below = board.rows().order_by(ratings.c.points.desc(), ratings.c.player.desc())
    if cursor:
        below = below.where(tuple_(*map(int, cursor.split("_"))) > _PLACE)
    elif around is not None:
        place = tuple_(*_place_of(connection, board, around))
        nearest = board.rows().where(place < _PLACE).order_by(ratings.c.points, ratings.c.player)
        above = connection.execute(nearest.limit((limit - 1) // 2)).all()[::-1]
        below = below.where(place >= _PLACE)
    found = [*above, *connection.execute(below.limit(limit + 1 - len(above)))]
    rows = found[:limit]
    ranks = _ranks(connection, board, rows[0].points, rows[-1].points) if rows else {}
    entries = []
    for row in rows:
        rating, points = Rating(row.mu, row.sigma, row.matches, row.played), row.points
        figures = points, round(rating.deviation(now)), rating.matches, not rating.established
        entries.append(
            LeaderboardEntry(ranks[points], row.player_id, row.handle, row.name, *figures)
        )
    return Leaderboard(entries, f"{rows[-1].points}_{rows[-1].player}" if found[limit:] else None)


def _place_of(connection: Connection, board: Board, player_id: str) -> tuple[int, int]:
    player = directory.by_id(connection, board.app, player_id)
    rating = player and repository.by_pool(connection, player.pk).get(board.pool)
    if not (player and rating) or (board.established and not rating.established):
        raise Refusal("not_found", "That player is not on this leaderboard. Leave out `around`.")
    return rating.points, player.pk


def _ranks(connection: Connection, board: Board, highest: int, lowest: int) -> dict[int, int]:
    """Return the rank of each rating from `highest` down to `lowest`."""
    counts = rating_counts.c
    count = counts.established if board.established else counts.players
    ours = counts.app == board.app, counts.pool == board.pool
    ahead = connection.scalar(select(func.sum(count)).where(*ours, counts.points > highest)) or 0
    between = select(counts.points, count).where(*ours, counts.points.between(lowest, highest))
    found, ranks = dict(connection.execute(between).all()), {}
    for points in range(highest, lowest - 1, -1):
        ranks[points], ahead = ahead + 1, ahead + found.get(points, 0)
    return ranks
