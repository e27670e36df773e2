"""Text that anybody may have written, made harmless and made to fit."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import wcwidth

Measure = Callable[[str], float]

_LEFT_TO_RIGHT = "\u200e"
# Emoji and Persian are spelt with the two joiners. The mark cannot reverse anything.
_HARMLESS_FORMATS = "\u200c\u200d" + _LEFT_TO_RIGHT
_LONGEST_PIECE, _WIDEST_CHARACTER = 160, 4
_MARKS, _MOST_MARKS = ("Mn", "Mc", "Me", "Cf", "Sk"), 4
# What follows a joiner is counted as having no width. That is true of a short emoji sequence or an
# Indic conjunct, but not of letters, nor of a longer chain than the longest emoji.
_IDLE_JOINER = re.compile(r"(?<![^\w\s!-~])\u200d+|\u200d+(?![^\s!-~])")
_LONG_CHAIN = re.compile(r"((?:\u200d.[\ufe0f\U0001f3fb-\U0001f3ff]?){3})\u200d")


def cells(text: str) -> int:
    """The width in a terminal."""
    return len(text) if text.isascii() else wcwidth.width(text, control_codes="ignore")


def harmless(text: str) -> str:
    """One line, with no control character, no pile of accents, and nothing that XML forbids."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(_harmless_characters(text))
        text = _LONG_CHAIN.sub(r"\1", _IDLE_JOINER.sub("", text))
    return " ".join(text.split())


def _harmless_characters(text: str) -> Iterator[str]:
    marks, after_space = 0, True
    for character in text:
        kind = unicodedata.category(character)
        if kind == "Cf" and character not in _HARMLESS_FORMATS:
            continue
        if after_space and kind[0] == "M":
            continue  # It would join whatever stands before the word.
        after_space = kind[0] == "Z" or kind == "Cc" or (after_space and kind == "Cf")
        marks = marks + 1 if kind in _MARKS and not character.isascii() else 0
        if kind == "Cc":
            yield " "
        elif kind == "Cs" or character in "\ufffe\uffff":
            yield "\ufffd"
        elif marks <= _MOST_MARKS:
            yield character


def fenced(text: str) -> str:
    """Right-to-left text would otherwise drag the numbers and punctuation beside it along."""
    if text.isascii() or {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return _LEFT_TO_RIGHT + text.strip(_LEFT_TO_RIGHT) + _LEFT_TO_RIGHT


def quoted(text: str) -> str:
    return f"“{fenced(harmless(text))}”"


def clipped(text: str, width: float, measure: Measure = cells) -> str:
    text = harmless(text)
    if measure(text) > width:
        text = next(_pieces(text, width - measure("…"), measure), "").rstrip() + "…"
    return fenced(text)


def wrapped(
    text: str, width: float, measure: Measure = cells, most: int | None = None
) -> list[str]:
    """Lines no wider than `width`. If there would be more than `most`, the last is clipped."""
    lines = list(islice(_lines(harmless(text), width, measure), most and most + 1))
    if most and len(lines) > most:
        lines[-2:] = [clipped(f"{lines[-2]} {lines[-1]}…", width, measure)]
    return [fenced(line) for line in lines]


def _lines(text: str, width: float, measure: Measure) -> Iterator[str]:
    line = ""
    for word in text.split():
        for piece in _pieces(word, width, measure) if measure(word) > width else (word,):
            if line and measure(f"{line} {piece}") > width:
                yield line
                line = ""
            line = f"{line} {piece}" if line else piece
    if line:
        yield line


def _pieces(text: str, width: float, measure: Measure) -> Iterator[str]:
    """Cut between whole characters, as a reader counts them."""
    rest: list[str] = []
    for character in wcwidth.iter_graphemes(text):
        rest += [character] if cells(character) <= _WIDEST_CHARACTER else character
    while rest:
        # Widths do not always add up, so each candidate is measured whole.
        lengths = range(1, min(len(rest), _LONGEST_PIECE) + 1)
        fitting = bisect(lengths, width, key=lambda length: measure("".join(rest[:length]))) or 1
        yield "".join(rest[:fitting])
        del rest[:fitting]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
