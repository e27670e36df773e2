"""A deck's answer banks, indexed by what their answers say."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from service.games.decks.deck import Deck
from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.grammar import is_function_word
from service.games.mamie.answers.plurals import singulars
from service.games.mamie.answers.words import words_of

Gist = frozenset[str]
"""The stems of the words that carry an answer's meaning."""


def gist_of(text: str, language: str) -> Gist:
    words = words_of(text)
    meaningful = [word for word in words if not is_function_word(word, language)] or words
    # With the final e gone, "horses" and "boxes" meet their singulars whichever ending was cut.
    return frozenset(
        singulars(fold(word.plain, language), language)[-1].removesuffix("e") for word in meaningful
    )


class Bank:
    """Categories are known by their text, so that a sandbox card finds its bank too."""

    def __init__(self, deck: Deck) -> None:
        self.language = deck.primary_language
        self._answers: dict[str, list[str]] = defaultdict(list)
        self._gists: dict[str, set[Gist]] = defaultdict(set)
        self._homes: dict[Gist, set[str]] = defaultdict(set)
        self._gists_with: dict[str, set[Gist]] = defaultdict(set)
        self.words: set[str] = set()
        """Every word of the deck, folded."""
        for category in (category for card in deck.cards for category in card):
            self._answers[category.text] += category.answers
            self._learn(category.text, category.answers)
        distinct = {frozenset(gists) for gists in self._gists.values()}
        uses = Counter(gist for gists in distinct for gist in gists)
        self.overlap = sum(count for count in uses.values() if count > 1) / max(1, uses.total())
        """The share of answers that stand in more than one bank. Copies of a bank count once."""

    def _learn(self, category: str, answers: Iterable[str]) -> None:
        for answer in answers:
            self.words.update(fold(word.plain, self.language) for word in words_of(answer))
            if gist := gist_of(answer, self.language):
                self._gists[category].add(gist)
                self._homes[gist].add(category)
                for stem in gist:
                    self._gists_with[stem].add(gist)

    def answers(self, category: str) -> list[str]:
        return self._answers.get(category, [])

    def gists(self, category: str) -> set[Gist]:
        return self._gists.get(category, set())

    def homes(self, gist: Gist) -> set[str]:
        """The categories that have this very answer."""
        return self._homes.get(gist, set())

    def near_homes(self, gist: Gist) -> set[str]:
        """The categories that have this answer, or a longer or shorter way to put it."""
        related = {other for stem in gist for other in self._gists_with.get(stem, ())}
        near = (other for other in related if other <= gist or gist <= other)
        return {category for other in near for category in self._homes[other]}

    def kinship(self, gists: Iterable[Gist]) -> Counter[str]:
        """How many of these answers each category has."""
        return Counter(category for gist in gists for category in self.homes(gist))


@lru_cache(maxsize=8)
def bank_of(deck: Deck) -> Bank:
    return Bank(deck)
