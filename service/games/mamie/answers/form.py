"""The form of an answer (R8, R9). Whether it fits the category is for the players to judge."""

from typing import Literal

from service.games.mamie.answers.alphabets import capital, fold
from service.games.mamie.answers.grammar import head_index
from service.games.mamie.answers.words import words_of

_WORDS_IN_A_NAME = range(2, 5)


def is_blank(text: str) -> bool:
    """Whether a text holds no letter or digit, and so makes no entry."""
    return not words_of(text)


def note_for(
    text: str, letter: str, language: str
) -> Literal["wrong_letter", "surname", "form"] | None:
    """The note that an answer gets by itself. `repeated` depends on the rest of the slate."""
    words = words_of(text)
    wanted = fold(letter, language)
    carries = [bool(wanted) and fold(word.plain, language).startswith(wanted) for word in words]
    if not any(carries):
        return "wrong_letter"
    head = head_index(words, language)
    if carries[head]:
        return None
    looks_like_a_name = (
        len(words) in _WORDS_IN_A_NAME
        and head == 0
        and words[0].capitalised
        and words[-1].capitalised
    )
    return "surname" if looks_like_a_name and carries[-1] else "form"


def head_of(text: str, language: str) -> str:
    """The first word that counts, as typed; empty for a blank."""
    words = words_of(text)
    return words[head_index(words, language)].typed if words else ""


def initial(text: str, language: str) -> str:
    """The letter with which an answer stands, as a capital without accent; empty for a blank."""
    words = words_of(text)
    if not words:
        return ""
    return capital(fold(words[head_index(words, language)].plain, language)[:1], language)
