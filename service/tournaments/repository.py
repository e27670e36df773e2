"""Tournaments in the database. Whatever changes one first takes its row with `lock`."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, case, delete, func, insert, select, tuple_, update

from service.games.shapes import Level
from service.matches.paired import Plan
from service.storage.formats import Codec
from service.storage.sql.tables import entrants, pairings, tournaments
from service.tournaments.scoring import Played

TournamentStatus = Literal["waiting", "active", "finished", "cancelled"]
TournamentSystem = Literal["swiss", "round_robin"]

PLAN = Codec(Plan)
LIVE = ("waiting", "active")


class TournamentRow(NamedTuple):
    id: str
    app: str
    name: str
    plan: Plan
    system: TournamentSystem
    status: TournamentStatus
    total_rounds: int
    round: int
    entries: int
    host: str | None
    created: int
    starts: int | None
    start_request: str | None = None

    @property
    def over(self) -> bool:
        return self.status not in LIVE


class EntrantRow(NamedTuple):
    number: int
    request: str
    player_id: str | None
    handle: str | None
    name: str | None
    bot: Level | None
    withdrawn: bool = False
    rank: int = 1
    points: float = 0
    tiebreak: float = 0


class PairingRow(NamedTuple):
    round: int
    number: int
    match_id: str | None
    played: Played
    opened: bool = False


class Whole(NamedTuple):
    tournament: TournamentRow
    entrants: list[EntrantRow]
    pairings: list[PairingRow]


def _tournaments(sql: Connection, query: Any) -> list[TournamentRow]:
    rows = (TournamentRow(**row) for row in sql.execute(query).mappings())
    return [row._replace(plan=PLAN.unpack(row.plan)) for row in rows]  # type: ignore[arg-type]


def find(sql: Connection, id: str) -> TournamentRow | None:
    return next(iter(_tournaments(sql, select(tournaments).filter_by(id=id))), None)


def lock(sql: Connection, id: str) -> TournamentRow | None:
    query = select(tournaments).filter_by(id=id).with_for_update()
    return next(iter(_tournaments(sql, query)), None)


def page(
    sql: Connection, app: str, status: str | None, before: tuple[int, str] | None, limit: int
) -> list[TournamentRow]:
    query, order = select(tournaments).filter_by(app=app), (tournaments.c.created, tournaments.c.id)
    query = query.filter_by(status=status) if status else query
    query = query.where(tuple_(*order) < before) if before else query
    return _tournaments(sql, query.order_by(*(each.desc() for each in order)).limit(limit))


def count_live(sql: Connection, **which: str) -> int:
    query = select(func.count()).select_from(tournaments).filter_by(**which)
    return sql.scalar(query.where(tournaments.c.status.in_(LIVE))) or 0


def add(sql: Connection, row: TournamentRow) -> None:
    sql.execute(insert(tournaments).values(row._asdict() | {"plan": PLAN.pack(row.plan)}))


def change(sql: Connection, row: TournamentRow, **changes: Any) -> TournamentRow:
    sql.execute(update(tournaments).filter_by(id=row.id).values(changes))
    return row._replace(**changes)


def remove(sql: Connection, id: str) -> None:
    for table in (entrants, pairings):
        sql.execute(delete(table).filter_by(tournament=id))
    sql.execute(delete(tournaments).filter_by(id=id))


def whole(sql: Connection, row: TournamentRow) -> Whole:
    # Pairings first: whoever they name has entered by then, and is never removed.
    paired = pairings_of(sql, row.id)
    return Whole(row, entrants_of(sql, row.id), paired)


def entrants_of(sql: Connection, id: str, **which: object) -> list[EntrantRow]:
    """Return a tournament's entrants in order: all, or those with these values."""
    query = select(*(entrants.c[name] for name in EntrantRow._fields))
    query = query.filter_by(tournament=id, **which).order_by("number")
    return [EntrantRow(*row) for row in sql.execute(query)]


class EntrantCounts(NamedTuple):
    total: int
    bots: int
    scoring: int
    """Those with any points or tiebreak, who rank ahead of a newcomer."""


def count_entrants(sql: Connection, id: str) -> EntrantCounts:
    scoring = func.count(case((entrants.c.points + entrants.c.tiebreak > 0, 1)))
    query = select(func.count(), func.count(entrants.c.bot), scoring).select_from(entrants)
    return EntrantCounts(*sql.execute(query.filter_by(tournament=id)).one())


def add_entrant(sql: Connection, id: str, entrant: EntrantRow) -> None:
    sql.execute(insert(entrants).values(tournament=id, **entrant._asdict()))


def change_entrant(sql: Connection, id: str, number: int, **changes: Any) -> None:
    sql.execute(update(entrants).filter_by(tournament=id, number=number).values(changes))


def remove_entrant(sql: Connection, id: str, number: int) -> None:
    sql.execute(delete(entrants).filter_by(tournament=id, number=number))


def entries_of(sql: Connection, handle: str) -> list[tuple[str, int]]:
    """Return the tournaments that a player is in, each with their number in it."""
    query = select(entrants.c.tournament, entrants.c.number).filter_by(handle=handle)
    return [(id, number) for id, number in sql.execute(query.order_by("tournament"))]


def hosted_by(sql: Connection, app: str, handle: str) -> list[str]:
    return list(sql.scalars(select(tournaments.c.id).filter_by(app=app, host=handle)))


def erase_host(sql: Connection, app: str, handle: str) -> None:
    sql.execute(update(tournaments).filter_by(app=app, host=handle).values(host=""))


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def _text(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def pairings_of(sql: Connection, id: str) -> list[PairingRow]:
    found = sql.execute(select(pairings).filter_by(tournament=id).order_by("round", "number"))
    return [
        PairingRow(
            row.round,
            row.number,
            row.match_id,
            Played(_numbers(row.entrants), None if row.ranks is None else _numbers(row.ranks)),
            row.opened,
        )
        for row in found
    ]


def add_pairings(sql: Connection, id: str, rows: Sequence[PairingRow]) -> None:
    values = [
        {"tournament": id, "round": row.round, "number": row.number, "match_id": row.match_id}
        | {"entrants": _text(row.played.entrants), "opened": not row.match_id}
        | {"ranks": None if row.match_id else ""}
        for row in rows
    ]
    sql.execute(insert(pairings), values)


def mark_opened(sql: Connection, match_ids: Sequence[str]) -> None:
    sql.execute(update(pairings).where(pairings.c.match_id.in_(match_ids)).values(opened=True))


def record(sql: Connection, match_id: str, ranks: Sequence[int]) -> tuple[str, bool] | None:
    """Give a table its first outcome. Returns its tournament, and whether the round is over."""
    id = sql.scalar(select(pairings.c.tournament).filter_by(match_id=match_id))
    if not (id and lock(sql, id)):
        return None
    unsettled = update(pairings).filter_by(match_id=match_id, ranks=None)
    sql.execute(unsettled.values(ranks=_text(ranks), opened=True))
    open_table = select(pairings.c.number).filter_by(tournament=id, ranks=None).limit(1)
    return id, sql.scalar(open_table) is None
