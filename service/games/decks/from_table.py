"""Decks as CSV or TSV: a header, then a category a row."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.games.decks.answer_cells import separator_of, split_answers
from service.games.decks.draft import CARD_WORD, RULE, Draft, Slot, deal
from service.games.decks.findings import Findings, shown
from service.games.decks.header import Header, meaning
from service.games.decks.rows import COLUMN_BREAK, NO_DELIMITER, Row, rows
from service.games.decks.wording import category, tidy

# Spreadsheets make "1.0", "1,00", "1E+00", "'1" and ="1" of a 1.
_CARD_NUMBER = re.compile(
    rf"""(?:{CARD_WORD}|#|n[°º] ?|['+]|=")?"""
    r"""(\d{1,9}(?:[.,]\d{0,20})?(?:e\+?0?\d)?)"?""",
    re.IGNORECASE,
)


class _Columns(NamedTuple):
    category: int
    card: int | None
    skipped: dict[int, str]
    known: frozenset[int]


def read_table(text: str, header: Header, findings: Findings) -> Draft:
    for title in rows(text[: header.start].replace('"', ""), NO_DELIMITER, findings):
        words = tidy(title.cells[0]).strip(header.delimiter + " ")
        if words and not words.lower().startswith("sep="):
            findings.notice(f'Skipped "{shown(words)}", above the header.', title.place)
    table = list(rows(text[header.start :], header.delimiter, findings, header.number))
    columns = _columns(table[0], findings)
    body = list(_body(table, columns, findings))
    if header.delimiter == ",":
        _notice_cut_categories(body, columns, findings)
    return deal(list(_slots(body, columns, findings)), findings)


def _columns(header: Row, findings: Findings) -> _Columns:
    headings = [tidy(cell) for cell in header.cells]
    found: dict[str | None, list[int]] = {"category": [], "card": [], "answers": [], None: []}
    for column, heading in enumerate(headings):
        found[meaning(heading)].append(column)
    if not found["category"]:
        findings.refuse(header.place, 'The header needs a column named "category", on its own.')
    for name in ("category", "card"):
        if len(found[name]) > 1:
            findings.refuse(
                header.place, f'The header has {len(found[name])} "{name}" columns: keep one.'
            )
    known = frozenset(found["category"] + found["card"] + found["answers"])
    skipped = {
        column: f'the column "{shown(headings[column])}"'
        if headings[column]
        else f"column {column + 1}"
        for column in found[None]
    }
    card = next(iter(found["card"]), None)
    return _Columns(found["category"][0], card, skipped, known)


def _body(table: Sequence[Row], columns: _Columns, findings: Findings) -> Iterator[Row]:
    """The rows under the header that hold part of the deck."""
    header, *body = table
    width = len(header.cells)
    for row in body:
        filled = {column: text for column, cell in enumerate(row.cells) if (text := tidy(cell))}
        if all(map(RULE.fullmatch, filled.values())):
            findings.notice("Skipped a ruled line.", row.place)
        elif _repeats(header, row, columns):
            findings.notice("Skipped a repeat of the header.", row.place)
        elif len(row.cells) > width:
            extra = next(text for column, text in filled.items() if column >= width)
            findings.error(
                row.place,
                f'"{shown(extra)}" is past the header\'s last column. Put a text that holds the '
                "delimiter in double quotes, and all of a category's answers in one cell.",
            )
        else:
            for column in filled.keys() - columns.known:
                findings.notice(
                    f"Skipped {columns.skipped[column]}: only category, card and answers are read."
                )
            yield row


def _repeats(header: Row, row: Row, columns: _Columns) -> bool:
    # "Category 3" is a category, and so would "Categories" be in a table of one column.
    return len(row.cells) == len(header.cells) and all(
        tidy(row.cells[column]).casefold() == tidy(header.cells[column]).casefold()
        for column in columns.known
    )


def _notice_cut_categories(body: Sequence[Row], columns: _Columns, findings: Findings) -> None:
    """`Salt, pepper` with no quotes fits two columns, but its space gives it away."""
    after = columns.category + 1
    spaced = [row for row in body if re.match(r" \S", row.cell(after))]
    if len(spaced) < len(body) / 2:
        for row in spaced:
            findings.notice(
                "The category was ended at its comma. If it goes on, put it in double quotes.",
                row.place,
            )


def _slots(body: Sequence[Row], columns: _Columns, findings: Findings) -> Iterator[Slot]:
    banks = [_answer_cells(row, columns) for row in body]
    usual = separator_of(cell for cells in banks for cell in cells)
    card = None
    for row, cells in zip(body, banks, strict=True):
        text, number = row.cell(columns.category), tidy(row.cell(columns.card))
        if (whole := _card_number(number)) is not None:
            card = whole
        elif number:
            findings.error(
                row.place,
                f'"{shown(number)}" is not a card number: write a whole number, such as 3.',
            )
            continue
        elif card is not None:
            findings.notice("With no card number, a row joins the card above it.", row.place)
        answers = [a for cell in cells for a in split_answers(cell, usual, row.place, findings)]
        if "\n" in text.strip():
            findings.notice("The lines of this category were joined into one.", row.place)
        if len(row.cells) == 1 and COLUMN_BREAK.search(text.strip()):
            findings.notice(
                "Read as one category. If it is several cells, the header must name each, with "
                "the same delimiter.",
                row.place,
            )
        if tidy(text) or answers:
            yield Slot(row.place, category(text, answers, (row.place,) * 2, findings), card)
        else:
            findings.notice("Skipped a row with no category.", row.place)


def _card_number(cell: str) -> int | None:
    found = _CARD_NUMBER.fullmatch(cell)
    value = float(found[1].replace(",", ".")) if found else None
    return int(value) if value is not None and value.is_integer() else None


def _answer_cells(row: Row, columns: _Columns) -> list[str]:
    return [
        cell
        for column, cell in enumerate(row.cells)
        if cell and column in columns.known and column not in (columns.category, columns.card)
    ]
