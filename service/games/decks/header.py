"""Finding a table's header, and with it the delimiter."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from service.games.decks.deck import CARD_SIZE
from service.games.decks.labels import meaning
from service.games.decks.rows import MAX_COLUMNS, NO_DELIMITER, Row

DELIMITERS = "\t;,|"
_LINES_SEARCHED = 30
_NO_HEADER = (0, 0, False)
_ROW_NUMBER = re.compile(r'[\s"]*(?:#|id|n[°º]|no\.?|nr\.?|num(?:ber|éro)?|index)[\s"]*', re.I)


class Header(NamedTuple):
    """Where a header is: its line's number, counted from 1, and where that line starts."""

    number: int
    start: int
    delimiter: str
    certain: bool
    """It names a card or answers as well, which no line of source code or YAML does."""


def find_header(text: str) -> Header | None:
    """The line near the top that names the most columns, since a title may say "Categories"."""
    best, best_score = None, _NO_HEADER
    lines = re.finditer(r"^[^\w\n]*+\w.*", text, re.MULTILINE)
    for above, line in enumerate(islice(lines, _LINES_SEARCHED)):
        for delimiter in (*DELIMITERS, NO_DELIMITER):
            cells = line[0].split(delimiter, MAX_COLUMNS)
            if len(cells) == 1 and delimiter != NO_DELIMITER:
                continue
            score = _score(cells, above)
            if score > best_score and (score[0] or _splits(text, line.end(), delimiter)):
                number = text.count("\n", 0, line.start()) + 1
                best, best_score = Header(number, line.start(), delimiter, score[0] > 1), score
    return best


def header_index(rows: Sequence[Row]) -> int | None:
    """Which of a sheet's rows is its header, if one is."""
    scores = [_score(row.cells, above) for above, row in enumerate(rows[:_LINES_SEARCHED])]
    best = max(scores, default=_NO_HEADER)
    return None if best == _NO_HEADER else scores.index(best)


def _score(cells: Sequence[str], above: int) -> tuple[int, int, bool]:
    """How surely these cells are a header: by their sure names, then by their other names."""
    named = {meaning(cell) for cell in set(cells)} - {None}
    if "category" in named:
        sure = len(named & {"category", "card", "answers"})
        # Further down, a lone "Category" is likelier a category than a header.
        return _NO_HEADER if sure == 1 and above >= CARD_SIZE - 1 else (sure, 0, len(cells) > 1)
    filled = [cell for cell in cells if cell.strip()]
    beside = named - {"text"} or (len(filled) > 1 and any(map(_ROW_NUMBER.fullmatch, filled)))
    if named & {"prompt", "text"} and beside and above < (CARD_SIZE if len(filled) > 1 else 1):
        return 0, len(named), len(cells) > 1
    return _NO_HEADER


def _splits(text: str, start: int, delimiter: str) -> bool:
    """Whether the next line has columns too: "Names, questions" alone is a category."""
    following = text[start : start + 1000].lstrip().partition("\n")[0]
    return delimiter == NO_DELIMITER or delimiter in following
