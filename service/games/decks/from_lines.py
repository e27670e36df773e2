"""Decks as plain text: a category a line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.games.decks.deck import CARD_SIZE, MIN_CARDS
from service.games.decks.draft import (
    CARD_WORD,
    MAX_ROWS,
    RULE,
    TOO_MANY_ROWS,
    Draft,
    Slot,
    deal,
    wrong_size,
)
from service.games.decks.findings import Findings, shown
from service.games.decks.header import meaning
from service.games.decks.rows import COLUMN_BREAK
from service.games.decks.wording import category, tidy

_CARD_HEADING = re.compile(rf"[-#=*\[ ]*+{CARD_WORD}(\d{{1,9}})[-#=*\]:. ]*+", re.IGNORECASE)
_LIST_MARKER = re.compile(r"(?:[-*+•·–—]|\d{1,4}[.)]|\d{1,4} -)\s+")
_QUOTED = re.compile(r'"((?:[^"]++|"")++)"')
_HEADER_ADVICE = 'Add a header that names the columns, such as "card,category,answers".'


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"row {self.number}"


def read_lines(text: str, findings: Findings) -> Draft:
    lines = list(_lines(text, findings))
    if len(lines) == 1:
        findings.refuse(
            lines[0].place,
            f"The file has one line only, and a deck needs {MIN_CARDS * CARD_SIZE} categories, one "
            "a line. With curl, send it with --data-binary @FILE, since -d removes line ends.",
        )
    lines = _without_title(_without_empty_columns(lines, findings), findings)
    slots = list(_slots(_without_markers(lines, findings), findings))
    if all(slot.card is None for slot in slots):
        _check_paragraphs(lines, findings)
    return deal(slots, findings)


def _lines(text: str, findings: Findings) -> Iterator[_Line]:
    number, position = 1, 0
    # A line of delimiters alone is a spreadsheet's blank row.
    for count, line in enumerate(re.finditer(r"^(?:[^\S\n]|[,;])*+.+", text, re.MULTILINE)):
        number += text.count("\n", position, line.start())
        position = line.start()
        if count == MAX_ROWS:
            findings.refuse(f"row {number}", TOO_MANY_ROWS)
        words = tidy(line[0])
        if RULE.fullmatch(words):
            findings.notice("Skipped a ruled line.", f"row {number}")
        elif words not in ("", '""') and not re.fullmatch('"?sep=.?"?', words):
            yield _Line(number, line[0].strip())


def _without_empty_columns(lines: list[_Line], findings: Findings) -> list[_Line]:
    """Keep the one column of a spreadsheet that has no header, and refuse several."""
    if all(line.text.endswith((",", ";")) for line in lines):
        lines = [_Line(number, text.rstrip(",; ")) for number, text in lines]
    if all(line.text.startswith((",", ";")) for line in lines):
        lines = [_Line(number, text.lstrip(",; ")) for number, text in lines]
    tabular = [line for line in lines if _has_columns(line.text)]
    for line in lines[:CARD_SIZE]:
        cells = re.split(r"[\t;,|]", line.text, maxsplit=CARD_SIZE)
        if line in tabular and {"card", "answers"} & set(map(meaning, cells)):
            findings.refuse(
                line.place, f'The header "{shown(line.text)}" needs a column named "category".'
            )
    if len(tabular) > len(lines) / 2:
        findings.refuse(
            tabular[0].place,
            f'"{shown(tabular[0].text)}" has several columns, and none is named "category". '
            + _HEADER_ADVICE,
        )
    return lines


def _has_columns(text: str) -> bool:
    marker = _LIST_MARKER.match(text)
    return not _QUOTED.fullmatch(text) and bool(
        COLUMN_BREAK.search(text, marker.end() if marker else 0)
    )


def _without_title(lines: list[_Line], findings: Findings) -> list[_Line]:
    """Skip opening lines where the layout shows that the categories start after them."""
    top = range(min(len(lines), CARD_SIZE))
    start = next((index for index in top if _CARD_HEADING.fullmatch(tidy(lines[index].text))), None)
    if start is None:
        start = len(lines) % CARD_SIZE
        if len(lines) < CARD_SIZE or not _set_apart(lines, start):
            start = 0
            if len(lines) >= CARD_SIZE and _set_apart(lines, 1):
                findings.notice("Read as a category. If it is a title, remove it.", lines[0].place)
    for title in lines[:start]:
        findings.notice(f'Skipped "{shown(tidy(title.text))}" as a title.', title.place)
    return lines[start:]


def _set_apart(lines: Sequence[_Line], count: int) -> bool:
    """Whether the first `count` lines look unlike those that follow. More may be a short card."""
    if not 0 < count <= 3:
        return False
    titles, (first, second, *_) = lines[:count], lines[count:]
    gap = first.number - titles[-1].number > second.number - first.number
    unlisted = not _LIST_MARKER.match(titles[-1].text) and _is_list(lines[count:])
    return gap or unlisted or all(title.text.startswith(("# ", "## ", "//")) for title in titles)


def _is_list(lines: Sequence[_Line]) -> bool:
    return all(_LIST_MARKER.match(t) or _CARD_HEADING.fullmatch(tidy(t)) for _, t in lines)


def _without_markers(lines: list[_Line], findings: Findings) -> list[_Line]:
    if not (_is_list(lines) and any(_LIST_MARKER.match(line.text) for line in lines)):
        return lines
    findings.notice("The bullet or number that opens each line was removed.")
    markers = (_LIST_MARKER.match(line.text) for line in lines)
    return [
        _Line(number, text[marker.end() :] if marker else text)
        for (number, text), marker in zip(lines, markers, strict=True)
    ]


def _slots(lines: Sequence[_Line], findings: Findings) -> Iterator[Slot]:
    all_quoted = all(_QUOTED.fullmatch(line.text) for line in lines)
    card = None
    for line in lines:
        text = line.text
        if heading := _CARD_HEADING.fullmatch(tidy(text)):
            card = int(heading[1])
            findings.notice("Read as the heading of a card.", line.place)
            continue
        # A spreadsheet quotes only what needs it; other quotes are the author's.
        quoted = _QUOTED.fullmatch(text)
        if quoted and (all_quoted or re.search('[,;"]', quoted[1])):
            text = quoted[1].replace('""', '"')
            findings.notice("The quotes around the line were removed.", line.place)
        elif _has_columns(text):
            findings.notice(
                f"Read as one category. Is it several columns? {_HEADER_ADVICE}", line.place
            )
        yield Slot(line.place, category(text, (), (line.place,) * 2, findings), card)


def _check_paragraphs(lines: Sequence[_Line], findings: Findings) -> None:
    """Where blank lines set the cards apart, the card that is short may not be the last."""
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if not paragraphs or line.number > paragraphs[-1][-1].number + 1:
            paragraphs.append([])
        paragraphs[-1].append(line)
    if len(paragraphs) < 2 or any(abs(len(group) - CARD_SIZE) > 2 for group in paragraphs):
        return
    for group in paragraphs:
        if len(group) == CARD_SIZE:
            continue
        if len(lines) % CARD_SIZE:
            findings.error(group[0].place, f"The card that starts here {wrong_size(len(group))}")
        else:
            findings.notice(
                f"Every {CARD_SIZE} lines made a card, though blank lines group them otherwise.",
                group[0].place,
            )
