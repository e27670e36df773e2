"""The form of an answer (R8, R9). Whether it fits the category is for the players to judge."""

from typing import Literal

from service.games.mamie.answers.alphabets import begins_with, capital, fold
from service.games.mamie.answers.grammar import head_index
from service.games.mamie.answers.names import surname_starts
from service.games.mamie.answers.word_lists import LANGUAGES, LATEST
from service.games.mamie.answers.words import words_of


def is_blank(text: str) -> bool:
    """Whether a text holds no letter or digit, and so makes no entry."""
    return not words_of(text)


def note_for(
    text: str, letter: str, language: str, revision: int = LATEST
) -> Literal["wrong_letter", "surname", "form"] | None:
    """The note that an answer gets by itself. `repeated` depends on the rest of the slate."""
    words = words_of(text, language, revision)
    carries = [begins_with(word.plain, letter, language, revision) for word in words]
    if not any(carries):
        return "wrong_letter"
    head = head_index(words, language, revision)
    if carries[head]:
        return None
    return "surname" if any(carries[at] for at in surname_starts(words, head, revision)) else "form"


def may_be_appealed(note: str | None, language: str, revision: int = LATEST) -> bool:
    """The server cannot read kanji, nor see past an attached article, so it may be wrong (R18)."""
    return note == "form" or (note == "wrong_letter" and revision > 1 and language not in LANGUAGES)


def head_of(text: str, language: str, revision: int = LATEST) -> str:
    """The first word that counts, as typed; empty for a blank."""
    words = words_of(text, language, revision)
    return words[head_index(words, language, revision)].typed if words else ""


def initial(text: str, language: str) -> str:
    """The letter with which an answer stands, as a capital without accent; empty for a blank."""
    words = words_of(text, language)
    if not words:
        return ""
    return capital(fold(words[head_index(words, language)].plain, language)[:1], language)
