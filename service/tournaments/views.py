"""What a caller sees of a tournament: as JSON, as text for a terminal, and as CSV."""

import csv
import io
from collections.abc import Callable, Iterator

from msgspec.structs import asdict

from service import times
from service.games.pictures import terminal
from service.games.pictures.lettering import clipped, fenced, harmless
from service.pacing import paced
from service.tournaments.repository import EntrantRow, PairingRow, TournamentRow, Whole
from service.tournaments.schemas import (
    Entrant,
    Tournament,
    TournamentRound,
    TournamentStanding,
    TournamentSummary,
    TournamentTable,
)
from service.tournaments.scoring import POINT

MaySee = Callable[[str | None], str | None]

_NAME_COLUMNS = 22


def entrant_id(number: int) -> str:
    return f"e{number}"


def entrant(row: EntrantRow, may_see: MaySee) -> Entrant:
    return Entrant(entrant_id(row.number), may_see(row.player_id), row.handle, row.name, row.bot)


def summary(row: TournamentRow) -> TournamentSummary:
    plan, when = row.plan, (times.shown(row.created), times.shown_if_any(row.starts))
    how = row.system, row.status, plan.seats, plan.rated, row.total_rounds, row.host or None
    return TournamentSummary(row.id, row.name, plan.game, plan.options, *how, *when)


def tournament(whole: Whole, may_see: MaySee) -> Tournament:
    count = max((each.round for each in whole.pairings), default=0)
    rounds = [TournamentRound([], []) for _ in range(count)]
    unopened = {each.round for each in whole.pairings if not each.opened}
    for each in paced(whole.pairings):
        if each.match_id:
            rounds[each.round - 1].tables.append(_table(each.match_id, each))
        else:
            rounds[each.round - 1].byes.append(entrant_id(each.played.entrants[0]))
    standings = [
        TournamentStanding(
            *(row.rank, entrant_id(row.number), may_see(row.player_id), row.handle, row.name),
            *(row.bot, row.points, row.tiebreak, row.withdrawn),
        )
        for row in paced(sorted(whole.entrants, key=lambda row: row.rank))
    ]
    shown = rounds[: min(unopened) - 1] if unopened else rounds
    return Tournament(**asdict(summary(whole.tournament)), rounds=shown, standings=standings)


def _table(match_id: str, row: PairingRow) -> TournamentTable:
    (seated, ranks), gains = row.played, row.played.gains
    points = None if ranks is None else [gains[each] / POINT for each in seated]
    return TournamentTable(match_id, [entrant_id(each) for each in seated], points)


def as_text(shown: Tournament) -> str:
    """The standings, and the latest round."""
    names = {each.entrant_id: harmless(each.name or "(erased)") for each in shown.standings}
    rows = [("#", "Id", "Name", "Points", "Buchholz", "")]
    for each in paced(shown.standings):
        figures = _figure(each.points), _figure(each.tiebreak), "withdrawn" * each.withdrawn
        rows.append((str(each.rank), each.entrant_id, fenced(names[each.entrant_id]), *figures))
    system = shown.system.replace("_", " ").capitalize()
    progress = f", round {len(shown.rounds)} of {shown.total_rounds}" if shown.rounds else ""
    heading = [*terminal.paragraph(f"Tournament: {fenced(harmless(shown.name))}")]
    heading.append(f"{system}, {shown.game}: {shown.status}{progress}")
    blocks = heading, terminal.table(rows, names=2), [*_latest_round(shown, names)]
    return "\n".join(terminal.spaced(*blocks)) + "\n"


def _latest_round(shown: Tournament, names: dict[str, str]) -> Iterator[str]:
    def named(entrant: str) -> str:
        return fenced(clipped(names[entrant], _NAME_COLUMNS))

    for latest in shown.rounds[-1:]:
        yield f"Round {len(shown.rounds)}"
        for table in paced(latest.tables):
            points = [f" ({_figure(each)})" for each in table.points or ()]
            seats = zip(table.entrants, points or [""] * len(table.entrants), strict=True)
            line = " v ".join(named(entrant) + gained for entrant, gained in seats)
            line += ": no result" * (table.points is not None and not any(table.points))
            yield from terminal.paragraph(line, f"{table.match_id}  ")
        yield from (f"Bye: {named(each)}" for each in latest.byes)


def _figure(value: float) -> str:
    return f"{round(value, 2):g}"


def as_csv(shown: Tournament) -> str:
    """The standings."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["rank", "entrant_id", "player_id", "name", "points", "tiebreak", "withdrawn"])
    for each in paced(shown.standings):
        who = each.entrant_id, _as_text_cell(each.player_id), _as_text_cell(each.name)
        writer.writerow([each.rank, *who, each.points, each.tiebreak, int(each.withdrawn)])
    return out.getvalue()


def _as_text_cell(text: str | None) -> str:
    """An apostrophe keeps a spreadsheet from running a formula, or reading a number or a date."""
    return f"'{text}" if text and not text[0].isalpha() else text or ""
