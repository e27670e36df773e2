"""What people put around a line's category: a bullet or a number, quotes, a comma, Markdown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from service.games.decks.findings import Findings

_BULLET = r"(?:[-*+·–—>]\s++(?:\[[ xX]\]\s++)?|[•◦▪■●○‣☐□✓➢→\uf0b7]\s*+)"
_NUMBER = r"(?:\(?\d{1,4}\)|\d{1,4}(?:\\?\.-?|:| [-–—]))(?:\s++|(?=[^\W\d]))|\d{1,4}-\s++"
_BULLETED = re.compile(rf"{_BULLET}(?=\S)")
_MARKED = re.compile(rf"(?:{_BULLET}|{_NUMBER})(?=\S)")
# These open categories too ("A. Lincoln", "3 letter words"), so nearly every line must have one.
_LOOSELY_MARKED = re.compile(r"[-*](?=[^\W\d][^*]*+$)|[a-zA-Z][.)]\s+|#?(\d{1,4})\s+")
QUOTED = re.compile(r'"((?:[^"]++|"")++)"')
_ENCLOSED = re.compile(r""""(.+)"|'(.+)'|“(.+)”|„(.+)“|«(.+)»|‘(.+)’""")
_EMPHASIS = re.compile(r"(\*\*|__|`)([^*_`]++)\1|^([*_])([^*_]++)\3$")
_LINK = re.compile(r"\[([^\[\]]++)\]\([^()\s]++\)")


class Line(NamedTuple):
    """A line that is not blank, or a cell of a table's one column."""

    number: int
    place: str
    text: str
    indent: int = 0
    marked: bool = False
    """It had a bullet or a number."""
    underlined: bool = False


def marker_end(text: str) -> int:
    """Where a line's text starts, after any bullet or number."""
    marker = _MARKED.match(text)
    return marker.end() if marker else 0


def without_markers(lines: Sequence[Line], findings: Findings) -> list[Line]:
    """Remove the bullets and numbers of a list. A lone "1. Weltkrieg" keeps its number."""
    pattern = _marker_of([line.text for line in lines])
    if pattern is None:
        return list(lines)
    findings.notice("The bullet or number that opens each line was removed.")
    return [
        line._replace(text=line.text[found.end() :], marked=True)
        if (found := pattern.match(line.text))
        else line
        for line in lines
    ]


def _marker_of(texts: Sequence[str]) -> re.Pattern[str] | None:
    marked = [text for text in texts if _MARKED.match(text)]
    counted_from_1 = [int(n[0]) for text in marked if (n := re.match(r"\d+", text))][:3]
    if len(marked) > len(texts) / 2 or counted_from_1 == [1, 2, 3]:
        return _MARKED
    loose = [found for text in texts if (found := _LOOSELY_MARKED.match(text))]
    numbers = [int(found[1]) for found in loose if found[1]]
    in_order = all(n in (1, last + 1) for last, n in zip([0, *numbers], numbers, strict=False))
    if len(loose) > len(texts) * 3 / 4 and in_order:
        return _LOOSELY_MARKED
    return _BULLETED if sum(bool(_BULLETED.match(text)) for text in marked) > 2 else None


def unwrapped(lines: Sequence[Line], findings: Findings, *, cells: bool) -> dict[Line, str]:
    """Each line's category. `cells` have lost a spreadsheet's quotes already."""
    # Under a header of one column, a row may end in empty cells that are quoted.
    texts = [re.sub(r'(?<=")[,;]""$', ",", line.text) for line in lines]
    if sum(text.endswith((",", ";")) for text in texts) > len(texts) / 2:
        findings.notice("The comma or semicolon that ends each line was removed.")
        texts, cells = [text.rstrip(",; ") for text in texts], False
    listed_in_quotes = sum(bool(_ENCLOSED.fullmatch(text)) for text in texts) > len(texts) * 3 / 4
    bare = {}
    for line, text in zip(lines, texts, strict=True):
        # A spreadsheet quotes only what needs it; other quotes are the author's.
        quoted, enclosed = QUOTED.fullmatch(text), _ENCLOSED.fullmatch(text)
        if quoted and (listed_in_quotes or (not cells and re.search('[,;"]', quoted[1]))):
            bare[line] = quoted[1].replace('""', '"')
        elif enclosed and listed_in_quotes:
            bare[line] = re.sub(r"""\\(["'])""", r"\1", "".join(enclosed.groups("")))
        else:
            bare[line] = _EMPHASIS.sub(r"\2\4", _LINK.sub(r"\1", text)) if line.marked else text
        if bare[line] != text:
            kind = "quotes around the line were" if enclosed else "Markdown in the line was"
            findings.notice(f"The {kind} removed.", line.place)
    return bare
