"""Tables with no header that is known: what the cells hold tells where the categories are."""

import re
from collections.abc import Sequence
from typing import NoReturn

from service.games.decks.answer_cells import separator_of
from service.games.decks.deck import CARD_SIZE
from service.games.decks.draft import RULE, Lists, slot
from service.games.decks.findings import Findings, shown
from service.games.decks.from_table import Columns, card_number, read_body, read_column
from service.games.decks.labels import list_number, meaning, names_the_game
from service.games.decks.language_tags import chosen_translation
from service.games.decks.named_lists import (
    USUAL_LENGTHS,
    NamedList,
    Text,
    are_banks,
    are_phrases,
    read_named_lists,
)
from service.games.decks.rows import Row
from service.games.decks.wording import tidy

MAX_UNHEADED_CELLS = 100_000
HEADER_ADVICE = 'Add a header that names the columns, such as "card,category,answers".'
_NOT_WORDS = re.compile(r"[\W\d_]*|true|false|x", re.IGNORECASE)
# From this width on, a row is a list in itself.
_WIDE = 6


def read_grid(table: Sequence[Row], language: str | None, findings: Findings) -> Lists:
    """Read one column of categories with whatever is beside it, or a list a column or a row."""
    if sum(len(row.cells) - row.cells.count("") for row in table) > MAX_UNHEADED_CELLS:
        findings.refuse("file", f"Over {MAX_UNHEADED_CELLS} cells have no header. {HEADER_ADVICE}")
    table = [row for row in table if not _is_decoration(row)]
    filled = sorted({column for row in table for column, _ in _cells(row)})
    if len(filled) <= 1:
        return read_column(table, filled[0] if filled else 0, findings)
    if len(table) > 2 and sum(len(_cells(row)) > 1 for row in table) <= 2:
        return _one_column_and_notes(table, filled, findings)
    table = _without_title(table, findings)
    if len(table) > 1 and all(re.search(r"\S ?: \S", row.cell(0)) for row in table):
        return read_named_lists([_named_by_colon(row) for row in table], findings)
    top = _cells(table[0])
    if {meaning(cell.text) for _, cell in top} == {"card", "answers"}:
        findings.refuse(table[0].place, 'The header needs a column named "category".')
    if (
        chosen := chosen_translation([cell.text for _, cell in top], language, findings)
    ) is not None:
        return read_column(table[1:], top[chosen][0], findings)
    if len(table) > 1 and _heads_lists(table):
        return read_named_lists(_by_column(table), findings)
    return _by_content(table, filled, findings)


def _cells(row: Row) -> list[tuple[int, Text]]:
    texts = ((column, tidy(cell)) for column, cell in enumerate(row.cells) if cell)
    return [(column, Text(text, row.place)) for column, text in texts if text]


def _column(table: Sequence[Row], column: int) -> list[str]:
    return [text for row in table if (text := tidy(row.cell(column)))]


def _is_decoration(row: Row) -> bool:
    return all(RULE.fullmatch(cell.text) or cell.text == "sep=" for _, cell in _cells(row))


def _without_title(table: Sequence[Row], findings: Findings) -> Sequence[Row]:
    """Skip up to three rows of one cell above rows that all have several."""
    start = next((at for at, row in enumerate(table) if len(_cells(row)) > 1), 0)
    lone = sum(len(_cells(row)) == 1 for row in table[start:])
    named = start and names_the_game(_cells(table[0])[0][1].text)
    aligned = all(_cells(row)[0][0] == _cells(table[start])[0][0] for row in table[:start])
    if start > 3 or not (aligned or named) or (lone > len(table) / 4 and not named):
        return table
    for row in table[:start]:
        findings.notice(f'Skipped "{shown(_cells(row)[0][1].text)}" as a title.', row.place)
    return table[start:]


def _one_column_and_notes(table: Sequence[Row], filled: list[int], findings: Findings) -> Lists:
    """Read a sheet whose rows have one cell each, but for a note or two at the side."""
    main = max(filled[:CARD_SIZE], key=lambda column: len(_column(table, column)))
    if len(_column(table, main)) < sum(len(_cells(row)) for row in table) * 3 / 4:
        return _by_row(table, findings)
    for row in table:
        for column, cell in _cells(row):
            if column != main:
                findings.notice(f'Skipped "{shown(cell.text)}", beside the list.', row.place)
    return read_column(table, main, findings)


def _heads_lists(table: Sequence[Row]) -> bool:
    """Whether the first row is like "List 1, List 2", over a list a column."""
    top = [cell.text for _, cell in _cells(table[0])]
    numbers = [list_number(text) for text in top[len(top) > 2 :]]
    below = [cell.text for _, cell in _cells(table[1])[1:]]
    return len(top) > 1 and None not in numbers and not all(map(_NOT_WORDS.fullmatch, below))


def _by_column(table: Sequence[Row]) -> list[NamedList]:
    named: dict[int, NamedList] = {at: NamedList(name, []) for at, name in _cells(table[0])}
    for row in table[1:]:
        for column, cell in _cells(row):
            if not _NOT_WORDS.fullmatch(cell.text):
                unnamed = NamedList(Text(f"column {column + 1}", row.place), [])
                named.setdefault(column, unnamed).items.append(cell)
    return [each for each in named.values() if each.items]


def _named_by_colon(row: Row) -> NamedList:
    """A row such as "List 1: A soup, A river"."""
    (_, first), *rest = _cells(row)
    name, _, item = first.text.partition(": ")
    return NamedList(Text(name, row.place), [Text(item, row.place), *(cell for _, cell in rest)])


def _by_row(table: Sequence[Row], findings: Findings) -> Lists:
    findings.notice("With no header, every cell was read as a category, row by row.")
    lists = []
    for row in table:
        cells = [cell for _, cell in _cells(row)]
        if list_number(cells[0].text) is not None or cells[0].text.endswith(":"):
            findings.notice("Skipped the heading that opens the row.", cells.pop(0).place)
        lists.append([slot(*cell, findings) for cell in cells])
    if max(map(len, lists)) < _WIDE:
        return [[each for row in lists for each in row]]
    return lists


def _by_content(table: Sequence[Row], filled: list[int], findings: Findings) -> Lists:
    """Sort the columns into numbers, labels and texts, and read the texts."""
    body = table[1:] or table
    below = {column: _column(body, column) for column in filled[: 2 * CARD_SIZE]}
    numbers = [column for column, cells in below.items() if cells and all(map(_is_number, cells))]
    labels = [
        column
        for column, cells in below.items()
        if len(body) > CARD_SIZE and len(set(cells)) <= len(body) / 3 and not _lists_answers(cells)
    ]
    texts = [column for column in filled if column not in numbers and column not in labels]
    banks = [c for c in texts[1:2] if len(texts) == 2 and _lists_answers(_column(body, c))]
    top = table[0]
    headed = any(not _is_number(tidy(top.cell(column)) or "0") for column in numbers) or any(
        meaning(top.cell(column)) and tidy(top.cell(column)) not in below[column]
        for column in (*labels, *banks)
    )
    if len(texts) - len(banks) != 1:
        if headed and numbers and len(texts) >= _WIDE:
            findings.notice("Skipped as a header.", top.place)
            table = body
        return _several_texts(table, texts, findings)
    main = texts[0]
    # A slip in the first row's number does not make its category a heading.
    headed &= len(top.cell(main).split()) < 2 or any(map(meaning, top.cells))
    cards = [c for c in numbers if c in labels and c < main and _in_runs(below[c])]
    findings.notice(
        f"No header names the categories, so they were read from column {main + 1}"
        + "".join(f", and their answers from column {column + 1}" for column in banks)
        + "."
        + " The other columns were skipped." * (len(filled) > 1 + len(banks) + len(cards[:1]))
    )
    if headed:
        findings.notice("Skipped as a header.", top.place)
    elif len(labels) > len(cards) and all(tidy(top.cell(c)) not in below[c] for c in labels):
        findings.notice("Read as a category. If it is a header, remove it.", top.place)
    columns = Columns(main, next(iter(cards), None), tuple(banks))
    return read_body(body if headed else table, columns, findings)


def _is_number(cell: str) -> bool:
    return card_number(cell) is not None or bool(_NOT_WORDS.fullmatch(cell))


def _in_runs(cells: Sequence[str]) -> bool:
    """Whether these are card numbers, and not a position on the card or a difficulty."""
    numbers = [card_number(cell) for cell in cells]
    known = [number for number in numbers if number is not None]
    return len(known) == len(numbers) and known == sorted(known)


def _lists_answers(cells: Sequence[str]) -> bool:
    return sum(separator_of([cell]) is not None for cell in cells) > len(cells) / 2


def _several_texts(table: Sequence[Row], texts: list[int], findings: Findings) -> Lists:
    """Read a list a row, a list a column, or a category and its answers a row."""
    kept = set(texts)
    in_rows = [[cell for column, cell in _cells(row) if column in kept] for row in table]
    by_row = [NamedList(first, rest) for first, *rest in filter(None, in_rows)]
    if are_phrases([name.text for name, _ in by_row]) and are_banks(by_row):
        return read_named_lists(by_row, findings)
    height, by_column = len(table) - 1, _by_column(table)
    names = [name.text for name, _ in by_column]
    wordy = [are_phrases([item.text for item in items]) for _, items in by_column]
    if len(texts) > 1 and len(table) > 1:
        titled = all(wordy) and not are_phrases(names)
        if (height in USUAL_LENGTHS and len(texts) not in USUAL_LENGTHS) or (titled and height > 3):
            return read_named_lists(by_column, findings)
        if are_phrases(names) and are_banks(by_column):
            return read_named_lists(by_column, findings)
    if len(texts) < _WIDE and not (len(texts) > 2 and all(wordy)):
        _refuse_as_unclear(table, findings)
    return _by_row(table, findings)


def _refuse_as_unclear(table: Sequence[Row], findings: Findings) -> NoReturn:
    start = shown(", ".join(cell.text for _, cell in _cells(table[0])))
    findings.refuse(
        table[0].place,
        f'"{start}" has several columns, and none is named "category", so it is not clear which '
        f'hold categories. {HEADER_ADVICE} If all do, head them "List 1", "List 2" and so on.',
    )
