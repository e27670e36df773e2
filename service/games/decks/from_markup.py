"""Decks as HTML or XML: a table, a list, or one element that repeats."""

import re
from html.parser import HTMLParser

from service.games.decks.deck import CARD_SIZE
from service.games.decks.draft import MAX_ROWS, TOO_MANY_ROWS, Lists
from service.games.decks.findings import Findings
from service.games.decks.from_sheet import read_sheet
from service.games.decks.labels import meaning
from service.games.decks.markers import Line
from service.games.decks.outline import read_outline
from service.games.decks.rows import Row
from service.games.decks.wording import tidy

_MARKUP = re.compile(r"\s*+<(?:\?|!(?!--)|!--.*+\s*+<|\w++(?:>\s*+<|\s++\w++[=:])|li>)")
_INLINE = frozenset({"a", "b", "i", "u", "em", "strong", "span", "font", "code", "sup", "sub"})
_UNSEEN = frozenset({"script", "style", "nav", "footer", "head"})
_CHUNK = 64 * 1024


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def read_markup(text: str, language: str | None, findings: Findings) -> Lists:
    page = _Page()
    try:
        # Some Pythons take quadratic time over tags that never close.
        if not re.search(r"<[^<>]*+(?:<[^<>]*+){20}", text):
            for start in range(0, len(text), _CHUNK):
                page.feed(text[start : start + _CHUNK])
                if page.count > 4 * MAX_ROWS:
                    findings.refuse("file", TOO_MANY_ROWS)
    except AssertionError:
        page = _Page()
    page.end_text()
    in_tables = sum(len(row.cells) for row in page.rows)
    if in_tables > max(CARD_SIZE, len(page.texts.get("li", ()))):
        findings.notice("This is HTML: its table was read, and the rest was skipped.")
        return read_sheet([row for row in page.rows if any(row.cells)], language, findings)
    repeated = [tag for tag, lines in page.texts.items() if len(lines) > CARD_SIZE]
    named = [
        tag for tag in repeated if tag == "li" or meaning(tag) in ("category", "prompt", "text")
    ]
    if len(named or repeated) != 1:
        findings.refuse(
            "file",
            "This is HTML or XML, and no one list or table in it stands out. Copy the categories "
            "into plain text, one a line.",
        )
    tag = (named or repeated)[0]
    findings.notice(f"This is HTML or XML: each <{tag[:20]}> was read, and the rest was skipped.")
    return read_outline(page.texts[tag], findings, cells=True)


class _Page(HTMLParser):
    """Gathers the rows of tables, and the texts under each tag."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.texts: dict[str, list[Line]] = {}
        self.count = 0
        self._tag, self._unseen, self._label = "", "", ""
        self._pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._pieces.append("\n")
        if tag in _INLINE or tag == "br" or (tag == "p" and self._tag in ("li", "td", "th")):
            return
        self.end_text()
        self._tag, self._unseen = tag, self._unseen or (tag if tag in _UNSEEN else "")
        if meaning(tag) in ("category", "prompt", "text"):
            self._label = next((v or "" for name, v in attrs if meaning(name) == "text"), "")
        if tag == "tr":
            self.rows.append(Row(len(self.rows) + 1, []))

    def handle_endtag(self, tag: str) -> None:
        if tag not in _INLINE and tag != "br" and (tag != "p" or self._tag == "p"):
            self.end_text()
        if tag == self._unseen:
            self._unseen = ""

    def handle_data(self, data: str) -> None:
        self._pieces.append(data)

    def end_text(self) -> None:
        """Keep the text since the last tag."""
        tag, typed = self._tag, "".join(self._pieces).strip() or self._label
        self._tag, self._label, self._pieces = "", "", []
        if self._unseen or not tag:
            return
        if tag in ("td", "th") and self.rows:
            self.count += 1
            self.rows[-1].cells.append(typed)
            return
        for text in filter(None, map(tidy, typed.split("\n") if tag in ("p", "pre") else [typed])):
            self.count += 1
            lines = self.texts.setdefault(tag, [])
            lines.append(Line(len(lines), f"line {self.getpos()[0]}", text))
