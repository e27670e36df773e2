"""Delimited text as numbered rows of cells.

The `csv` module either refuses a space beside a quoted cell or drops the quotes of
`"Yes" in any language` unseen, and its limit on a cell's size is global to the process.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from service.games.decks.draft import MAX_ROWS, TOO_MANY_ROWS
from service.games.decks.findings import Findings, shown
from service.games.decks.wording import tidy

# As many as a spreadsheet can save.
MAX_COLUMNS = 16_384
# The delimiter of a file that has one column: Unicode keeps this code point out of texts.
NO_DELIMITER = "\uffff"
# In prose a space follows a comma, and few lines have a tab, a semicolon or a bar.
COLUMN_BREAK = re.compile(r"[\t;|]|,(?![\s\d])|(?<!\d),\d|^\d+,\s")


class Row(NamedTuple):
    """A row that is not blank, without its trailing empty cells."""

    number: int
    cells: list[str]
    sheet: str = ""
    """Its name, if the workbook has several."""

    @property
    def place(self) -> str:
        return f"{self.sheet}, row {self.number}" if self.sheet else f"row {self.number}"

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def rows(text: str, delimiter: str, findings: Findings, first: int = 1) -> Iterator[Row]:
    """The rows of `text`, numbered from `first` as a spreadsheet shows them."""
    stop = re.escape(delimiter)
    space = rf"[^\S\n{stop}]*+"
    blank_rows = re.compile(rf"[\s{stop}]*\n")
    cell = re.compile(rf'{space}"((?:[^"]++|"")*+)"{space}(?=[{stop}\n])|[^{stop}\n]*+')
    text += "\n"
    position, number, count = 0, first, 0
    while position < len(text):
        if blank := blank_rows.match(text, position):
            position, number = blank.end(), number + blank[0].count("\n")
            continue
        row = Row(number, [])
        end = text.index("\n", position)
        if text.find('"', position, end) < 0:
            row.cells.extend(text[position:end].rstrip(delimiter).split(delimiter, MAX_COLUMNS))
        else:
            end = _read_quoted(text, position, cell, row, findings)
        if len(row.cells) > MAX_COLUMNS:
            findings.refuse(row.place, f"This row has more than {MAX_COLUMNS} cells.")
        if (count := count + 1) > MAX_ROWS:
            findings.refuse(row.place, TOO_MANY_ROWS)
        while row.cells and not tidy(row.cells[-1]):
            row.cells.pop()
        if row.cells:
            yield row
        position, number = end + 1, number + 1


def _read_quoted(
    text: str, position: int, cell: re.Pattern[str], row: Row, findings: Findings
) -> int:
    """Fill a row that holds quotes, and so may span lines. Gives the position of its end."""
    while len(row.cells) <= MAX_COLUMNS and (found := cell.match(text, position)):
        if found[1] is not None:
            row.cells.append(found[1].replace('""', '"'))
        else:
            row.cells.append(found[0])
            if found[0].lstrip().startswith('"') and found[0].count('"') % 2:
                findings.refuse(
                    row.place,
                    f"The quote that opens {shown(found[0].strip())} does not close at the end of "
                    'its cell. Close it, and write any quote inside as "".',
                )
        position = found.end() + 1
        if text[found.end()] == "\n":
            break
    return position - 1
