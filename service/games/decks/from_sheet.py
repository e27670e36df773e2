"""Reading rows that are in cells already, with a header or without."""

from collections.abc import Sequence

from service.games.decks.draft import Lists
from service.games.decks.findings import Findings
from service.games.decks.from_grid import read_grid
from service.games.decks.from_table import read_headed
from service.games.decks.header import header_index
from service.games.decks.rows import Row


def read_sheet(rows: Sequence[Row], language: str | None, findings: Findings) -> Lists:
    if (start := header_index(rows)) is None:
        return read_grid(rows, language, findings)
    return read_headed(rows[:start], rows[start:], findings)
