"""Telling a list's headings, titles and remarks from its categories, by the layout."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median_low

from service.games.decks.deck import CARD_SIZE
from service.games.decks.labels import list_number, meaning, names_the_game
from service.games.decks.markers import Line
from service.games.decks.wording import tidy

_LONGEST_TITLE = 3
# "# of legs" is a category.
_HASHED = re.compile(r"#{1,6}(?: (?!of\b|de\b)|(?=[A-Z]))|#+$|//|<!--")
_FRAMED = re.compile(r"\[[^\[\]]+\]|(\*\*|__).+\1:?|[-=*~_]{2,}+[^-=*~_].*[-=*~_]{2}")
_SENTENCE = re.compile(r".*(?:https?://|www\.|©)|(?=(?:\S++ ){3}).*[.!]$")


class Layout:
    """Lines as they stand on the page. Its methods give positions in `lines`."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        gaps = [second.number - first.number for first, second in pairwise(lines)]
        usual = median_low(gaps) if gaps else 1
        self.paragraph_starts = {0} | {at for at, gap in enumerate(gaps, 1) if gap > usual}
        self._is_list = sum(line.marked for line in lines) > len(lines) / 2
        over = len(lines) % CARD_SIZE
        self._makes_whole_cards = over <= _LONGEST_TITLE and over in self.paragraph_starts

    def headings(self) -> set[int]:
        """The lines that head a list, or are a comment in it."""
        lines = self.lines
        numbered = self._numbered()
        found = numbered | self._few(lambda line: bool(_HASHED.match(line.text)))
        found |= self._few(lambda line: line.underlined) & self.paragraph_starts
        if self._is_list:
            found |= self._over_bullets(found)
        elif not numbered:
            found |= self._recurring(self._few(lambda line: line.text.endswith(":")))
            found |= self._recurring(self._few(lambda line: bool(_FRAMED.fullmatch(line.text))))
            found |= self._in_capitals() | self._standing_alone()
        parents = {at for at, (a, b) in enumerate(pairwise(lines)) if b.indent > a.indent}
        outermost = min((line.indent for line in lines), default=0)
        if self._where(lambda line: line.indent == outermost) <= parents | found:
            found |= parents if len(parents) > 1 or not self._makes_whole_cards else set()
        return found

    def remarks(self, headings: set[int]) -> set[int]:
        """The other lines that are no category: a title above the list, or prose around it."""
        if self._is_list:
            first = next(at for at, line in enumerate(self.lines) if line.marked)
            prose = self._where(lambda line: not line.marked and bool(_SENTENCE.match(line.text)))
            above = range(first if first < CARD_SIZE else 0)
            return {*above, *prose} - headings
        alone = {at for at in self.paragraph_starts if self._stands_alone(at)}
        prose = {at for at in alone if _SENTENCE.match(self.lines[at].text)}
        title = range(self._title_length(headings))
        return {*title, *(prose if headings or not self._makes_whole_cards else ())} - headings

    def _title_length(self, headings: set[int]) -> int:
        lines = self.lines
        first = min(headings, default=len(lines))
        if 0 < first < min(CARD_SIZE, len(lines)):
            number = list_number(tidy(lines[first].text))
            if number in (0, 1) or first == 1 or (number and first <= _LONGEST_TITLE):
                return first
        if headings or len(lines) < CARD_SIZE:
            return 0
        over = len(lines) % CARD_SIZE
        if over and self._makes_whole_cards:
            return over
        named = self._where(lambda line: names_the_game(line.text)) == {0}
        return int(named or bool(over and 1 in self.paragraph_starts))

    def _where(self, test: Callable[[Line], bool]) -> set[int]:
        return {at for at, line in enumerate(self.lines) if test(line)}

    def _few(self, test: Callable[[Line], bool]) -> set[int]:
        """The unmarked lines that pass, unless so many do that it is how the categories look."""
        found = self._where(lambda line: not line.marked and test(line))
        return found if len(found) < len(self.lines) / 2 else set()

    def _numbered(self) -> set[int]:
        """Lines such as "List 2" that are one of a series, as a lone "Round 2" or "1984" is not."""
        series: dict[str, dict[int, int]] = {}
        for at in sorted(self._few(lambda line: list_number(tidy(line.text)) is not None)):
            text = tidy(self.lines[at].text)
            word = re.search(r"[^\W\d_]+|$", text.lower())
            series.setdefault(word[0] if word else "", {})[at] = list_number(text) or 0
        found: set[int] = set()
        for name, numbers in series.items():
            first, values = min(numbers), set(numbers.values())
            on_top = first < CARD_SIZE and numbers[first] == 1
            counts = len(values) > 1 and (bool(name) or any(n + 1 in values for n in values))
            later = first > _LONGEST_TITLE and first in self.paragraph_starts
            set_apart = name and later and not self._makes_whole_cards
            if meaning(name) == "card" or on_top or counts or set_apart:
                found |= numbers.keys()
        return found

    def _over_bullets(self, others: set[int]) -> set[int]:
        """Unmarked lines over marked ones. One amid them has more likely lost its bullet."""
        pairs = enumerate(pairwise(self.lines))
        over = {at for at, (a, b) in pairs if b.marked and not a.marked}
        over -= self._where(lambda line: bool(_SENTENCE.match(line.text)))
        if len(over) > 1 and not (over & others or self.lines[0].marked):
            return over if len(self.paragraph_starts) <= 2 else over & self._set_off()
        return (over & self._set_off()) - {0}

    def _set_off(self) -> set[int]:
        shaped = self._where(
            lambda line: bool(_FRAMED.fullmatch(line.text) or line.text[-1] == ":")
        )
        return self.paragraph_starts | shaped

    def _recurring(self, found: set[int]) -> set[int]:
        """Lines of one look are headings if they open paragraphs, or part the whole file."""
        spaced = all(second - first > 2 for first, second in pairwise(sorted(found)))
        on_top = 0 in found or (1 in found and not self._makes_whole_cards)
        if len(found) > 1 and spaced and on_top and len(self.lines) - 1 not in found:
            return found
        opening = found & self.paragraph_starts
        return opening if len(opening) > 1 or not self._makes_whole_cards else set()

    def _in_capitals(self) -> set[int]:
        found = self._few(lambda line: line.text.isupper())
        starts = self.paragraph_starts
        return found & starts if len(found & starts) > 1 and starts - {0} <= found else set()

    def _standing_alone(self) -> set[int]:
        """Single lines, if each is followed by a paragraph and each paragraph follows one."""
        starts = sorted(self.paragraph_starts)
        alone = [at for at in starts if self._stands_alone(at)]
        bodies = [at for at in starts if not self._stands_alone(at)]
        headed = len(bodies) > 1 and set(alone) >= {at - 1 for at in bodies}
        return {at - 1 for at in bodies} if headed else set()

    def _stands_alone(self, at: int) -> bool:
        return at + 1 in self.paragraph_starts or at + 1 == len(self.lines)
