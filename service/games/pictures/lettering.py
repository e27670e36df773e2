"""Text that anybody may have written, made harmless and made to fit."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import wcwidth

Measure = Callable[[str], float]

_LEFT_TO_RIGHT = "\u200e"
# Emoji and Persian are spelt with the two joiners. The mark cannot reverse anything.
_HARMLESS_FORMATS = "\u200c\u200d" + _LEFT_TO_RIGHT
_MOST_MARKS = 4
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
    marks = 0
    for character in text:
        kind = unicodedata.category(character)
        if kind == "Cf" and character not in _HARMLESS_FORMATS:
            continue
        marks = marks + 1 if kind in ("Mn", "Mc", "Me", "Cf") else 0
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
        text = next(_pieces(text, width - measure("…"), measure)).rstrip() + "…"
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
    line, used, gap = "", 0.0, measure(" ")
    for word in text.split():
        for piece in _pieces(word, width, measure) if measure(word) > width else (word,):
            size = measure(piece)
            if line and used + gap + size > width:
                yield line
                line = ""
            line, used = (f"{line} {piece}", used + gap + size) if line else (piece, size)
    if line:
        yield line


def _pieces(text: str, width: float, measure: Measure) -> Iterator[str]:
    """Cut between whole characters, as a reader counts them."""
    piece, used = "", 0.0
    for character in wcwidth.iter_graphemes(text):
        size = measure(character)
        if piece and used + size > width:
            yield piece
            piece, used = "", 0
        piece, used = piece + character, used + size
    yield piece


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
