"""Finding a table's header, and with it the delimiter and the meaning of each column."""

import re
import unicodedata
from itertools import islice
from typing import NamedTuple

from service.games.decks.deck import CARD_SIZE
from service.games.decks.rows import MAX_COLUMNS, NO_DELIMITER

DELIMITERS = "\t;,|"
_LINES_SEARCHED = 30
_LONGEST_HEADING = 80
_NUMBER = r"(?:n|no|num|number|numero|nr|id)"
# In English or French, in lower case, without accents, spaces or punctuation.
_HEADINGS = {
    "category": re.compile(r"(?:nom(?:dela|de)?)?categor(?:y|ie|ies)(?:name|text)?"),
    "card": re.compile(rf"(?:{_NUMBER}(?:dela|de)?)?(?:card|carte|fiche)s?{_NUMBER}?"),
    "answers": re.compile(r"(?:bot|example|sample)?(?:answer|reponse)s?(?:bank|possibles|\d+)?"),
}


class Header(NamedTuple):
    """Where a header is: its line's number, counted from 1, and the span of that line."""

    number: int
    start: int
    end: int
    delimiter: str


def meaning(heading: str) -> str | None:
    """Which of "category", "card" and "answers" a heading names, if any."""
    if not heading or len(heading) > _LONGEST_HEADING:
        return None
    without_remark = re.sub(r"\(.*\)", "", heading)
    word = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", without_remark).casefold()))
    return next((name for name, pattern in _HEADINGS.items() if pattern.fullmatch(word)), None)


def find_header(text: str) -> Header | None:
    """The line near the top that names the most columns, since a title may say "Categories"."""
    best, best_score = None, (0, 0)
    lines = re.finditer(r"^[^\w\n]*+\w.*", text, re.MULTILINE)
    for above, line in enumerate(islice(lines, _LINES_SEARCHED)):
        for delimiter in (*DELIMITERS, NO_DELIMITER):
            cells = line[0].split(delimiter, MAX_COLUMNS)
            if len(cells) == 1 and delimiter != NO_DELIMITER:
                continue
            named = {meaning(cell) for cell in set(cells)} - {None}
            # Further down, a lone "Category" is likelier a category than a header.
            if "category" not in named or (len(named) == 1 and above >= CARD_SIZE - 1):
                continue
            if (score := (len(named), len(cells) > 1)) > best_score:
                number = text.count("\n", 0, line.start()) + 1
                best, best_score = Header(number, *line.span(), delimiter), score
    return best
