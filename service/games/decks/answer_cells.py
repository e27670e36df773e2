"""Splitting a table's cell into the answers that it lists."""

import re
from collections.abc import Iterable

import msgspec

from service.games.decks.findings import Findings
from service.games.decks.wording import tidy

# Strongest first, so that "Paris, Texas | Rome" is two answers. The comma of 1,000 parts nothing.
_SEPARATORS = {
    "|": re.compile(r"[|｜]"),
    ";": re.compile(r"[;；؛]"),
    ",": re.compile(r"(?<!\d),|,(?!\d)|[，、،]"),
}
_PROGRAM_LIST = re.compile(r"""\s*\[\s*["'\]]""")


def separator_of(cells: Iterable[str]) -> str | None:
    """The strongest separator that any of these cells holds."""
    text = "\n".join(cells)
    return next((name for name, pattern in _SEPARATORS.items() if pattern.search(text)), None)


def split_answers(cell: str, usual: str | None, place: str, findings: Findings) -> list[str]:
    """The answers in a cell, of a table whose strongest separator is `usual`."""
    if _PROGRAM_LIST.match(cell):
        try:
            return msgspec.json.decode(cell, type=list[str])
        except (msgspec.DecodeError, UnicodeError):
            findings.error(place, "These answers are not a JSON list: write them as one|two|three.")
            return []
    separator = separator_of([cell])
    if separator:
        cell = _SEPARATORS[separator].sub("\n", cell)
        if separator != usual:
            findings.notice(
                f'The answers were split at "{separator}", though other cells use "{usual}". '
                f'To keep them as one answer, end the cell with "{usual}".',
                place,
            )
        if kept := separator_of([cell]):
            findings.notice(
                f'The answers were split at "{separator}", so "{kept}" is part of an answer.', place
            )
    return [answer for answer in cell.split("\n") if tidy(answer)]
