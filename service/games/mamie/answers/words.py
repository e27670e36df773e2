"""Cut a typed answer into words, seeing through what phones and keyboards insert."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from service.games import unicode
from service.games.mamie.answers.word_lists import LATEST

_APOSTROPHES = "'’‘‛ʼʹ`´′＇｀"
_HYPHENS = "-‐‑﹣－"
_PLAIN_JOINERS = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_HYPHENS, "-"))
# Unicode files the Hangul fillers and the Arabic stretch under letters, but they spell nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0\u0640\u034f"
_EMOJI = re.compile("[0-9#*]\ufe0f?\u20e3|[ℹⓂ]\ufe0f")

# A text's shape has one character for each of its own: a letter or digit (a), a mark (m),
# something invisible (i), an apostrophe ('), another joiner (-), or a gap.
_WORD_SHAPE = re.compile(r"a[ami]*(?:[-']i*a[ami]*)*")
_ELISION = re.compile(r"(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)'(?!s$)", re.IGNORECASE)
_ITALIAN_ELISION = re.compile(r"(?:un|gl)'", re.IGNORECASE)
_SIGNS = str.maketrans("＋＃♯", "+##")
_SIGN = re.compile(r"[+#]+(?![\w+#\ufe0f\u20e3])")
_AND = {
    "de": "und", "en": "and", "es": "y", "fr": "et", "it": "e", "nl": "en", "pt": "e",
    "ca": "i", "cs": "a", "da": "og", "fi": "ja", "hu": "és", "nb": "og", "no": "og", "pl": "i",
    "ro": "și", "ru": "и", "sv": "och", "tr": "ve",
}  # fmt: skip


class Word(NamedTuple):
    """One word of an answer. A hyphenated word is one; an elision is its own (R8)."""

    typed: str
    plain: str
    """Composed, of normal width, with one kind of hyphen and apostrophe; case and accents kept."""
    sign: str = ""
    """The + or # that ends it, as in "C++" (R18)."""

    @property
    def lower(self) -> str:
        # Python lowers the Turkish İ to an i with a second dot.
        return self.plain.replace("İ", "i").casefold()

    @property
    def capitalised(self) -> bool:
        return self.plain[0].istitle()


def words_of(text: str, language: str = "", revision: int = LATEST) -> tuple[Word, ...]:
    """The words of a text, without the quotes, punctuation and emoji around them."""
    return _words_of(unicode.masked(text), language, revision)


@lru_cache(maxsize=2048)
def _words_of(text: str, language: str, revision: int) -> tuple[Word, ...]:
    shape = "".join(map(_shape, _EMOJI.sub(lambda emoji: " " * len(emoji[0]), text)))
    words: list[Word] = []
    revised, end = revision > 1, 0
    for match in _WORD_SHAPE.finditer(shape):
        gap, (start, end) = text[end : match.start()], match.span()
        if revised and words and language in _AND and ("&" in gap or "＆" in gap):  # R18
            words.append(Word("&", _AND[language]))
        italian = revised and language == "it"
        while (cut := shape.find("'", start, end) + 1) and _is_elision(text[start:end], italian):
            words.append(_word(text[start:cut]))
            start = shape.index("a", cut)
        sign = _SIGN.match(text.translate(_SIGNS), end) if revised else None
        word = _word(text[start:end])
        words.append(Word(text[start : sign.end()], word.plain, sign[0]) if sign else word)
    return tuple(words)


def _is_elision(typed: str, italian: bool) -> bool:
    plain = _word(typed).plain
    return bool(_ELISION.match(plain) or (italian and _ITALIAN_ELISION.match(plain)))


def _word(typed: str) -> Word:
    if typed.isascii() and "`" not in typed:
        return Word(typed, typed)
    visible = "".join(char for char in typed if _shape(char) != "i")
    return Word(typed, unicodedata.normalize("NFKC", visible.translate(_PLAIN_JOINERS)))


@lru_cache(maxsize=1024)
def _shape(char: str) -> str:
    category = unicodedata.category(char)
    if char in _APOSTROPHES:
        return "'"
    if char in _HYPHENS:
        return "-"
    if category == "Cf" or char in _FILLERS or "\ufe00" <= char <= "\ufe0f":
        return "i"
    if category[0] == "M":
        return "m"
    if category[0] in "LN" or "Ⓐ" <= char <= "ⓩ":
        # A few forms, such as the half-width dakuten, are marks or gaps in disguise.
        first = unicodedata.normalize("NFKC", char)[0]
        return "a" if first.isalnum() else "m"
    return " "
