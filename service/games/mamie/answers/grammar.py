"""Which words count (R8): not adjectives, articles, numbers, pronouns or prepositions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.plurals import singulars
from service.games.mamie.answers.word_lists import LANGUAGES, word_list
from service.games.mamie.answers.words import Word, words_of

_FRENCH_FEMININES = (
    ("eux", "euse"),
    ("er", "ère"),
    ("el", "elle"),
    ("en", "enne"),
    ("on", "onne"),
    ("f", "ve"),
    ("e", "e"),
)


@dataclass(frozen=True)
class _Grammar:
    language: str
    articles: frozenset[str]
    function_words: frozenset[str]
    numbers: frozenset[str]
    adjectives: frozenset[str]
    two_way: frozenset[str]
    first_names: frozenset[str]
    links: frozenset[str]
    intensifiers: frozenset[str]
    set_phrases: dict[str, list[tuple[str, ...]]]

    def counts(self, words: Sequence[Word], at: int) -> bool:
        word, following = words[at].lower, words[at + 1]
        if self._opens_set_phrase(words[at:]):
            return True
        if word in self.first_names and words[at].capitalised and following.capitalised:
            return True
        if word in self.two_way:
            # With nothing to qualify it is a noun or a verb: "Rouge à lèvres", "Warm the milk".
            return following.lower in self.function_words
        if word in self.adjectives and self.language == "en" and following.lower in self.articles:
            # No adjective comes before an article, so this is a verb: "Utter a curse".
            return True
        if word in self.links:
            return at == 0
        if word in self.intensifiers:
            return not (following.lower == word or self._may_qualify(following.lower))
        return not (word in self.function_words or word in self.adjectives or self._is_number(word))

    def _may_qualify(self, word: str) -> bool:
        return word in self.adjectives or word in self.two_way

    def _is_number(self, word: str) -> bool:
        parts = [part for part in word.split("-") if part not in self.links]
        return word[0].isdigit() or (bool(parts) and self.numbers.issuperset(parts))

    def _opens_set_phrase(self, words: Sequence[Word]) -> bool:
        phrases = self.set_phrases.get(fold(words[0].plain, self.language), ())
        return any(
            len(rest) < len(words)
            and all(
                wanted in singulars(fold(word.plain, self.language), self.language)
                for wanted, word in zip(rest, words[1:], strict=False)
            )
            for rest in phrases
        )


def head_index(words: Sequence[Word], language: str) -> int:
    """Where the first word that counts stands. The last always counts."""
    last = len(words) - 1
    if last == 0:
        return 0
    grammar = _grammar(language if language in LANGUAGES else "")
    return next((at for at in range(last) if grammar.counts(words, at)), last)


def is_function_word(word: Word, language: str) -> bool:
    """Whether a word is an article, a pronoun, a preposition or a link such as "and"."""
    grammar = _grammar(language if language in LANGUAGES else "")
    return word.lower in grammar.function_words or word.lower in grammar.links


@lru_cache(maxsize=len(LANGUAGES) + 1)
def _grammar(language: str) -> _Grammar:
    def listed(*names: str) -> frozenset[str]:
        return _as_typed(word for name in names for word in word_list(language, name))

    adjectives, two_way = listed("adjectives"), listed("two-way")
    if language == "fr":
        adjectives = _as_typed(_french_forms(word_list(language, "adjectives")))
    if language == "en":
        found = frozenset(word_list(language, "lexicon-adjectives"))
        two_way |= {word for word in found - adjectives if word.endswith(("ed", "ing"))}
        adjectives |= found
    never = listed("not-adjectives")
    return _Grammar(
        language=language,
        articles=listed("articles"),
        function_words=listed("articles", "pronouns", "prepositions"),
        numbers=listed("numbers"),
        adjectives=adjectives - never,
        two_way=two_way - never,
        first_names=listed("first-names"),
        links=listed("links"),
        intensifiers=listed("intensifiers"),
        set_phrases=_set_phrases(language),
    )


def _as_typed(words: Iterable[str]) -> frozenset[str]:
    """Each word, and its spelling by someone who skips accents.

    Words are looked up with their accents, so that "thé" and "dé" count. One in -é keeps them:
    "sucre" is seldom a hurried "sucré".
    """
    spellings = set()
    for word in words:
        spellings.add(word)
        if not word.isascii() and not word.endswith(("é", "és")):
            spellings.add("".join(fold(char, "") or char for char in word))
    return frozenset(spellings)


def _french_forms(adjectives: Iterable[str]) -> Iterator[str]:
    for entry in adjectives:
        masculine, *others = entry.split()
        ending, feminine = next(
            (pair for pair in _FRENCH_FEMININES if masculine.endswith(pair[0])), ("", "e")
        )
        for form in (masculine, *(others or [masculine.removesuffix(ending) + feminine])):
            yield form
            if form.endswith("al"):
                yield form[:-1] + "ux"
            elif not form.endswith(("s", "x")):
                yield form + ("x" if form.endswith("eau") else "s")


def _set_phrases(language: str) -> dict[str, list[tuple[str, ...]]]:
    """The other words of each set phrase, by its first."""
    phrases: dict[str, list[tuple[str, ...]]] = {}
    for phrase in word_list(language, "set-phrases"):
        first, *rest = (fold(word.plain, language) for word in words_of(phrase))
        phrases.setdefault(first, []).append(tuple(rest))
        if language == "fr":
            plural = first + ("x" if first.endswith("eau") else "s")
            phrases.setdefault(plural, []).append(tuple(rest))
    return phrases
