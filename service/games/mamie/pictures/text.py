"""The score sheet, for a terminal."""

from collections.abc import Iterator

from service.games.mamie.pictures import story
from service.games.mamie.pictures.sheet import (
    Row,
    closed_proceedings,
    proceedings,
    sheet,
    spellings,
)
from service.games.mamie.pictures.story import Column, MamieScene
from service.games.mamie.state import Verdict
from service.games.mamie.view import EntryView
from service.games.pictures import terminal
from service.games.pictures.lettering import clipped, quoted

_INDENT = " " * 5


def text(scene: MamieScene) -> list[str]:
    return terminal.spaced(_scores(scene), list(_round(scene)))


def _scores(scene: MamieScene) -> list[str]:
    columns = story.columns(scene)
    rows = [["  Seat", "Player", "Wins", *(f"{column.label:>2}" for column in columns), ""]]
    for seat in story.ranked(scene):
        rows.append(
            [
                f"{'>' if seat in scene.waiting_for else ' '} {seat}",
                scene.names[seat],
                f"{scene.state.round_wins[seat]:>4}",
                *(_points(column, seat) for column in columns),
                clipped(", ".join(story.badges(scene, seat)), 60 - 4 * len(columns)),
            ]
        )
    key = ["  * won the round"] if scene.state.rounds else []
    return terminal.table(rows, names=1, gap=2 if len(columns) < 6 else 1) + key


def _points(column: Column, seat: int) -> str:
    points = column.points[seat]
    return f"{'-' if points is None else points:>2}{'*' if seat in column.winners else ''}"


def _round(scene: MamieScene) -> Iterator[str]:
    if shown := sheet(scene):
        yield f"{shown.title}: the letter is {clipped(shown.letter, 8)}"
        for row in shown.rows:
            yield from terminal.paragraph(
                row.category, f"{'>' if row.open else ' '} {row.number}. "
            )
            yield from _answers(scene, row)


def _answers(scene: MamieScene, row: Row) -> Iterator[str]:
    if row.draft:
        yield from terminal.paragraph(quoted(row.draft), f"{_INDENT}yours: ")
    if row.scored and not row.verdicts:
        yield f"{_INDENT}(no answers)"
    for verdict in row.verdicts:
        why = "" if verdict.reason == "unchallenged" else verdict.explanation
        answer = _answer(scene, verdict)
        lead = f"{_INDENT}{f'+{verdict.points}' if verdict.points else ' x'} "
        yield from terminal.paragraph(f"{answer}. {why}" if why else answer, lead)
    id_width = max((len(entry.id) for entry in row.entries), default=0)
    for entry in row.entries:
        answer = _answer(scene, entry)
        lead = f"{_INDENT}{entry.id:<{id_width}} {entry.status:<8} "
        why = entry.explanation or ""
        yield from terminal.paragraph(f"{answer}. {why}" if why else answer, lead)
    for closed in closed_proceedings(scene, row):
        yield from terminal.paragraph(" ".join(closed), f"{_INDENT}  - ")
    for vote in row.votes:
        closes = f", closing in {scene.time_until(vote.deadline)}" if scene.deadline else ""
        yield f"{_INDENT}Vote {vote.id} on {vote.entry}{closes}"
        for said in proceedings(scene, row, vote):
            yield from terminal.paragraph(said, f"{_INDENT}  - ")


def _answer(scene: MamieScene, answer: EntryView | Verdict) -> str:
    return f"{' / '.join(map(quoted, spellings(answer)))} by {scene.named(answer.authors)}"
