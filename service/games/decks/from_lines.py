"""Decks as plain text or Markdown: a category a line, or rows of them with no header."""

import re
from collections.abc import Iterator, Sequence

from service.games.decks.deck import CARD_SIZE
from service.games.decks.draft import MAX_ROWS, RULE, TOO_MANY_ROWS, Lists
from service.games.decks.findings import Findings
from service.games.decks.from_grid import HEADER_ADVICE, read_grid
from service.games.decks.header import DELIMITERS
from service.games.decks.labels import meaning
from service.games.decks.markers import QUOTED, Line, marker_end
from service.games.decks.outline import read_outline
from service.games.decks.rows import COLUMN_BREAK, Row, rows
from service.games.decks.wording import tidy

# Prose has a few commas to a line; with this many, the line is a list.
_COMMAS_IN_A_LIST = 5
_NUMBERED_ROW = re.compile(r'"?\d+"?\t')
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n){1,20}---\n")


def read_lines(text: str, language: str | None, findings: Findings) -> Lists:
    if front := _FRONT_MATTER.match(text):
        findings.notice("Skipped the front matter.", "row 1")
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines = _without_empty_columns(_lines(text, findings))
    if len(lines) == 1:
        return read_grid([_only_row(lines[0], findings)], language, findings)
    tabular = [line for line in lines if _has_columns(line.text)]
    listing = [line for line in lines if line.text.count(",") >= _COMMAS_IN_A_LIST]
    if len(tabular) > len(lines) / 2 or len(listing) >= len(lines) / 2 > 0:
        delimiter = _delimiter([line.text for line in lines])
        return read_grid(list(rows(text, delimiter, findings)), language, findings)
    for line in tabular:
        findings.notice(f"Read as one category. Is it several columns? {HEADER_ADVICE}", line.place)
    return read_outline(lines, findings)


def _lines(text: str, findings: Findings) -> list[Line]:
    lines: list[Line] = []
    for number, typed in _numbered(text, findings):
        words, place = tidy(typed), f"row {number}"
        if RULE.fullmatch(words):
            findings.notice("Skipped a ruled line.", place)
            if lines and lines[-1].number == number - 1:
                lines[-1] = lines[-1]._replace(underlined=True)
        elif words.strip(",; ") and not re.fullmatch(r'""|"?sep=.?"?|```\w*|[\[\]],?', words):
            lines.append(Line(number, place, typed.strip(), len(typed) - len(typed.lstrip())))
    return lines


def _numbered(text: str, findings: Findings) -> Iterator[tuple[int, str]]:
    number, position = 1, 0
    # A line of delimiters alone is a spreadsheet's blank row.
    for count, line in enumerate(re.finditer(r"^(?:[^\S\n]|[,;])*+.+", text, re.MULTILINE)):
        number += text.count("\n", position, line.start())
        position = line.start()
        if count == MAX_ROWS:
            findings.refuse(f"row {number}", TOO_MANY_ROWS)
        yield number, line[0]


def _without_empty_columns(lines: list[Line]) -> list[Line]:
    if all(line.text.endswith((",", ";")) for line in lines):
        lines = [line._replace(text=line.text.rstrip(",; ")) for line in lines]
    if all(line.text.startswith((",", ";")) for line in lines):
        lines = [line._replace(text=line.text.lstrip(",; ")) for line in lines]
    return lines


def _has_columns(text: str) -> bool:
    text = text[marker_end(text) :].rstrip(",; ")
    return not QUOTED.fullmatch(text) and bool(
        COLUMN_BREAK.search(text) or _NUMBERED_ROW.match(text) or '", "' in text
    )


def _delimiter(texts: Sequence[str]) -> str:
    """The one that most lines hold. Answers have their own, so the first in a line wins a tie."""
    bare = [QUOTED.sub("", text) for text in texts]
    firsts = [found[0] for text in bare if (found := re.search(r"[\t;|]|,(?! )", text))]
    return max(DELIMITERS, key=lambda d: (sum(d in text for text in bare), firsts.count(d)))


def _only_row(line: Line, findings: Findings) -> Row:
    """A file's one line as a list, unless it is many lines that have lost their line ends."""
    found = next(rows(line.text, _delimiter([line.text]), findings, line.number), None)
    cells = found.cells if found else []
    run_together = len(re.findall(r"[a-zà-ÿ][A-Z]|[a-z]\d+[,;\t]", line.text)) > len(cells) / 4
    headed = any(meaning(cell) in ("card", "category") for cell in cells[:2])
    if len(cells) <= CARD_SIZE or run_together or headed:
        findings.refuse(
            line.place,
            f"The file has one line only, and a deck needs more than {CARD_SIZE} categories, one "
            "a line. With curl, send it with --data-binary @FILE, since -d removes line ends.",
        )
    return Row(line.number, cells)
