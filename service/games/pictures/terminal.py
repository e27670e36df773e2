"""Paragraphs and tables for a terminal. No user's text ever stands at the start of a line."""

from collections.abc import Sequence

from service.games.pictures.lettering import cells, clipped, wrapped

COLUMNS = 80


def paragraph(text: str, lead: str = "") -> list[str]:
    """Later lines hang under the text. With no `lead`, the text must open with our own words."""
    indent = " " * (len(lead) or 2)
    lines = wrapped(text, COLUMNS - len(indent)) or [""]
    return [lead + lines[0], *(indent + line for line in lines[1:])]


def table(rows: Sequence[Sequence[str]], names: int, gap: int = 2) -> list[str]:
    """The column numbered `names` gives way if the table is too wide."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    widths[names] -= max(0, sum(widths) + gap * (len(widths) - 1) - COLUMNS)
    lines = []
    for row in rows:
        texts = [*row[:names], clipped(row[names], widths[names]), *row[names + 1 :]]
        padded = (
            text + " " * (width - cells(text)) for text, width in zip(texts, widths, strict=True)
        )
        lines.append((" " * gap).join(padded).rstrip())
    return lines


def spaced(*blocks: Sequence[str]) -> list[str]:
    return [line for block in blocks if block for line in ("", *block)][1:]
