"""A deck's answer banks, indexed by what their answers say, and the banks that it borrows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from service.games.decks.deck import Deck
from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.gists import Gist, gist_of
from service.games.mamie.known_categories import known_as
from workers.bots.mamie.judge.lexicon import lexicon_of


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

    def _learn(self, category: str, answers: Iterable[str]) -> None:
        for answer in answers:
            self.words.update(fold(word, self.language) for word in answer.split())
            if gist := gist_of(answer, self.language):
                self._gists[category].add(gist)
                self._homes[gist].add(category)
                for stem in gist:
                    self._gists_with[stem].add(gist)

    def known_as(self, category: str) -> str | None:
        return known_as(category, self.language)

    def answers(self, category: str) -> Sequence[str]:
        """The deck's own answers or, with none, those of a known category that means the same."""
        if (own := self.own_answers(category)) or not (known := self.known_as(category)):
            return own
        lexicon = lexicon_of(self.language)
        return lexicon.bank(lexicon.categories[known])

    def own_answers(self, category: str) -> Sequence[str]:
        return self._answers.get(category, [])

    def every_answer(self) -> list[str]:
        return [answer for answers in self._answers.values() for answer in answers]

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
