"""Which words count (R8): not adjectives, articles, numbers, pronouns or prepositions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from service.games.mamie.answers.alphabets import fold
from service.games.mamie.answers.names import is_first_name, is_particle
from service.games.mamie.answers.plurals import singulars
from service.games.mamie.answers.word_lists import LANGUAGES, LATEST, word_list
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
    revision: int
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
        if self.revision > 1 and self._opens_a_name(words, at):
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

    def _opens_a_name(self, words: Sequence[Word], at: int) -> bool:
        if at == 0 and is_particle(words, at):
            return True
        return is_first_name(words[at]) and words[at].lower not in self.function_words

    def _may_qualify(self, word: str) -> bool:
        return word in self.adjectives or word in self.two_way

    def _is_number(self, word: str) -> bool:
        parts = [part for part in word.split("-") if part not in self.links]
        return word[0].isdigit() or (bool(parts) and self.numbers.issuperset(parts))

    def _opens_set_phrase(self, words: Sequence[Word]) -> bool:
        first, *others = _phrase_parts(words, self.language, self.revision)
        return any(
            len(rest) <= len(others)
            and all(
                wanted in singulars(part, self.language)
                for wanted, part in zip(rest, others, strict=False)
            )
            for rest in self.set_phrases.get(first, ())
        )


def _phrase_parts(words: Sequence[Word], language: str, revision: int) -> list[str]:
    """Folded words. From revision 2 a set phrase is known with spaces or hyphens (R18)."""
    parts = (word.plain.split("-") if revision > 1 else [word.plain] for word in words)
    return [fold(part, language) for each in parts for part in each]


def head_index(words: Sequence[Word], language: str, revision: int = LATEST) -> int:
    """Where the first word that counts stands. The last always counts."""
    last = len(words) - 1
    if last == 0:
        return 0
    grammar = _grammar(language, revision)
    return next((at for at in range(last) if grammar.counts(words, at)), last)


def _grammar(language: str, revision: int) -> _Grammar:
    # Decks may name any language, and must not push the two large grammars out of a cache.
    return (_large_grammar if language in LANGUAGES else _small_grammar)(language, revision)


def _read_grammar(language: str, revision: int) -> _Grammar:
    def listed(*names: str) -> frozenset[str]:
        return _as_typed(word for name in names for word in word_list(language, name, revision))

    adjectives, two_way = listed("adjectives"), listed("two-way")
    if language == "fr":
        adjectives = _as_typed(_french_forms(word_list(language, "adjectives", revision)))
    if language == "en":
        found = frozenset(word_list(language, "lexicon-adjectives", revision))
        two_way |= {word for word in found - adjectives if word.endswith(("ed", "ing"))}
        adjectives |= found
    never = listed("not-adjectives") - listed("two-way-after-all")
    two_way |= listed("two-way-after-all")
    return _Grammar(
        language=language,
        revision=revision,
        articles=listed("articles"),
        function_words=listed("articles", "pronouns", "prepositions"),
        numbers=listed("numbers"),
        adjectives=adjectives - never,
        two_way=two_way - never,
        first_names=listed("first-names") if language in LANGUAGES else frozenset(),
        links=listed("links"),
        intensifiers=listed("intensifiers"),
        set_phrases=_set_phrases(language, revision),
    )


_large_grammar, _small_grammar = cache(_read_grammar), lru_cache(32)(_read_grammar)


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


def _set_phrases(language: str, revision: int) -> dict[str, list[tuple[str, ...]]]:
    """The other words of each set phrase, by its first."""
    phrases: dict[str, list[tuple[str, ...]]] = {}
    for phrase in word_list(language, "set-phrases", revision):
        first, *rest = _phrase_parts(words_of(phrase, language, revision), language, revision)
        phrases.setdefault(first, []).append(tuple(rest))
        if language == "fr":
            plural = first + ("x" if first.endswith("eau") else "s")
            phrases.setdefault(plural, []).append(tuple(rest))
    return phrases
