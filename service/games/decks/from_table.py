"""Decks as a table with a header, then a category a row: CSV, TSV or a sheet."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.games.decks.answer_cells import separator_of, split_answers
from service.games.decks.deck import CARD_SIZE
from service.games.decks.draft import RULE, Lists, Slot, by_number, slot
from service.games.decks.findings import Findings, shown
from service.games.decks.header import Header
from service.games.decks.labels import list_number, meaning
from service.games.decks.markers import Line
from service.games.decks.outline import read_outline
from service.games.decks.rows import COLUMN_BREAK, NO_DELIMITER, Row, rows
from service.games.decks.wording import tidy

# Spreadsheets make "1.0", "1,00", "1E+00", "'1" and ="1" of a 1.
_CARD_NUMBER = re.compile(
    r"""(?:(?:card|carte|fiche) ?(?:#|no\.?|n[°º])? ?|#|n[°º] ?|['+]|=")?"""
    r"""(\d{1,9}(?:[.,]\d{0,20})?(?:e\+?0?\d)?)"?""",
    re.IGNORECASE,
)


class Columns(NamedTuple):
    category: int
    card: int | None = None
    answers: tuple[int, ...] = ()

    @property
    def known(self) -> frozenset[int]:
        columns = self.category, self.card, *self.answers
        return frozenset(column for column in columns if column is not None)


def read_table(text: str, header: Header, findings: Findings) -> Lists:
    """Read delimited text from its header on."""
    above = rows(text[: header.start].replace('"', ""), NO_DELIMITER, findings)
    table = list(rows(text[header.start :], header.delimiter, findings, header.number))
    return read_headed(list(above), table, findings, header.delimiter)


def read_headed(
    above: Sequence[Row], table: Sequence[Row], findings: Findings, delimiter: str = ""
) -> Lists:
    """Read rows of which the first is the header, and skip those `above` it."""
    for title in above:
        words = tidy(" ".join(title.cells)).strip(delimiter + " ")
        if words and not words.lower().startswith("sep="):
            findings.notice(f'Skipped "{shown(words)}", above the header.', title.place)
    columns = _columns(table, findings)
    body = list(_body(table, columns, delimiter, findings))
    if delimiter == ",":
        _notice_cut_categories(body, columns, findings)
    for row in body:
        if delimiter and len(row.cells) == 1 and COLUMN_BREAK.search(row.cells[0].strip(",; ")):
            findings.notice(
                "Read as one category. If it is several cells, the header must name each, with "
                "the same delimiter.",
                row.place,
            )
    return read_body(body, columns, findings)


def read_body(body: Sequence[Row], columns: Columns, findings: Findings) -> Lists:
    """Read the rows under a header, or those of a table that has none."""
    if columns.card is None and not columns.answers:
        return read_column(body, columns.category, findings)
    return by_number(list(_slots(body, columns, findings)), findings)


def read_column(body: Sequence[Row], column: int, findings: Findings) -> Lists:
    """Read one column as lines, since it may hold headings and bullets as plain text does."""
    lines = []
    for row in body:
        cell = row.cell(column)
        if tidy(cell):
            _notice_line_breaks(cell, row, findings)
            lines.append(Line(row.number, row.place, cell.strip(), len(cell) - len(cell.lstrip())))
        else:
            findings.notice("Skipped a row with no category.", row.place)
    return read_outline(lines, findings, cells=True)


def card_number(cell: str) -> int | None:
    found = _CARD_NUMBER.fullmatch(cell)
    if not found:
        return list_number(cell)
    value = float(found[1].replace(",", "."))
    return int(value) if value.is_integer() else None


def _columns(table: Sequence[Row], findings: Findings) -> Columns:
    header, *body = table
    found: dict[str | None, list[int]] = {}
    for column, heading in enumerate(header.cells):
        found.setdefault(meaning(tidy(heading)), []).append(column)
    for name in ("category", "card"):
        if (count := len(found.get(name, ()))) > 1:
            findings.refuse(header.place, f'The header has {count} "{name}" columns: keep one.')
    texts = [c for name in ("category", "prompt", "text") for c in found.get(name, ())][:CARD_SIZE]
    if not texts:
        findings.refuse(header.place, 'The header needs a column named "category", on its own.')
    # In "category,question" the first may be a theme that many rows share.
    distinct = {column: len({row.cell(column) for row in body}) for column in texts}
    main = next(column for column in texts if 3 * distinct[column] > max(distinct.values()) - 1)
    card, answers = found.get("card", []), found.get("answers", [])
    if main not in found.get("category", ()):
        heading = shown(tidy(header.cells[main]))
        findings.notice(f'The categories were read from the column "{heading}".', header.place)
        card, answers = card or found.get("list", []), answers or found.get("examples", [])
    return Columns(main, next(iter(card), None), tuple(answers))


def _body(
    table: Sequence[Row], columns: Columns, delimiter: str, findings: Findings
) -> Iterator[Row]:
    """The rows under the header that hold part of the deck."""
    header, *body = table
    width, known = len(header.cells), columns.known
    for row in body:
        filled = {column: text for column, cell in enumerate(row.cells) if (text := tidy(cell))}
        if all(map(RULE.fullmatch, filled.values())):
            findings.notice("Skipped a ruled line.", row.place)
        elif _repeats(header, row, known):
            findings.notice("Skipped a repeat of the header.", row.place)
        elif delimiter and len(row.cells) > width:
            extra = next(text for column, text in filled.items() if column >= width)
            findings.error(
                row.place,
                f'"{shown(extra)}" is past the header\'s last column. Put a text that holds the '
                "delimiter in double quotes, and all of a category's answers in one cell.",
            )
        else:
            for column in filled.keys() - known:
                heading = shown(tidy(header.cell(column)))
                name = f'the column "{heading}"' if heading else f"column {column + 1}"
                findings.notice(f"Skipped {name}: only category, card and answers are read.")
            yield row


def _repeats(header: Row, row: Row, known: frozenset[int]) -> bool:
    # "Category 3" is a category, and so would "Categories" be in a table of one column.
    return len(row.cells) == len(header.cells) and all(
        tidy(row.cells[column]).casefold() == tidy(header.cells[column]).casefold()
        for column in known
    )


def _notice_cut_categories(body: Sequence[Row], columns: Columns, findings: Findings) -> None:
    """`Salt, pepper` with no quotes fits two columns, but its space gives it away."""
    after = columns.category + 1
    spaced = [row for row in body if re.match(r" \S", row.cell(after))]
    if len(spaced) < len(body) / 2:
        for row in spaced:
            findings.notice(
                "The category was ended at its comma. If it goes on, put it in double quotes.",
                row.place,
            )


def _notice_line_breaks(text: str, row: Row, findings: Findings) -> None:
    if "\n" in text.strip():
        findings.notice("The lines of this category were joined into one.", row.place)


def _slots(body: Sequence[Row], columns: Columns, findings: Findings) -> Iterator[Slot]:
    answering = frozenset(columns.answers)
    banks = [[c for at, c in enumerate(row.cells) if c and at in answering] for row in body]
    usual = separator_of(cell for cells in banks for cell in cells)
    numbers = _card_numbers([tidy(row.cell(columns.card)) for row in body])
    card = None
    for row, cells in zip(body, banks, strict=True):
        text, label = row.cell(columns.category), tidy(row.cell(columns.card))
        if (whole := numbers.get(label)) is not None:
            card = whole
        elif label and len(row.cells) > 1:
            findings.error(
                row.place,
                f'"{shown(label)}" is not a card number: write a whole number, such as 3.',
            )
            continue
        elif label:
            findings.notice(f'Skipped "{shown(label)}", which has no category.', row.place)
            continue
        elif card is not None:
            findings.notice("With no card number, a row joins the card above it.", row.place)
        answers = [a for cell in cells for a in split_answers(cell, usual, row.place, findings)]
        _notice_line_breaks(text, row, findings)
        if tidy(text) or answers:
            yield slot(text, row.place, findings, answers)._replace(card=card)
        else:
            findings.notice("Skipped a row with no category.", row.place)


def _card_numbers(labels: Sequence[str]) -> dict[str, int | None]:
    """The number of each label. Cards that all have names are numbered as they come."""
    numbers = {label: card_number(label) for label in dict.fromkeys(labels) if label}
    if any(number is not None for number in numbers.values()):
        return numbers
    return {label: number for number, label in enumerate(numbers, 1)}
