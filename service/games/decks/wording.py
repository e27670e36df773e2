"""The texts of a deck, tidied and checked in one way whatever the format."""

import re
import unicodedata
from collections.abc import Sequence

from service.games.decks.deck import MAX_ANSWER_LENGTH, MAX_ANSWERS, MAX_CATEGORY_LENGTH, Category
from service.games.decks.findings import Findings, shown

# Joiners are not here: Persian, Indic scripts and emoji need them.
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
# Composing takes quadratic time in a run of accents, and no language has one this long.
_PILE_OF_MARKS = re.compile(r"[^\w\x00-\x7f]{32}")
_FORBIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_GARBLED = re.compile("Ã[\xa1-\xbf‰]|â€|\ufffd")
_FORMULA_ERROR = re.compile(r"#(NAME\?|NOM\?|REF!|VALUE!|VALEUR!|N/A|DIV/0!|ERROR!)")


def tidy(text: str) -> str:
    """The text with composed accents, single spaces and nothing invisible."""
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
        if not _PILE_OF_MARKS.search(text):
            text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def checked(text: str, what: str, limit: int, place: str, findings: Findings) -> str:
    """The tidied text. What would keep it out of a deck is recorded as an error."""
    text = tidy(text)
    if not text:
        findings.error(place, f"The {what} is empty.")
    elif forbidden := _FORBIDDEN.search(text):
        code = ord(forbidden[0])
        kind = "half of a surrogate pair" if code >= 0xD800 else "a control character"
        findings.error(place, f'The {what} "{shown(text)}" holds {kind}, U+{code:04X}: remove it.')
    elif len(text) > limit:
        findings.error(
            place, f'The {what} "{shown(text)}" has {len(text)} characters; the limit is {limit}.'
        )
    elif _FORMULA_ERROR.fullmatch(text):
        findings.error(place, f'The {what} is a spreadsheet\'s error, "{text}": type it again.')
    elif _GARBLED.search(text):
        findings.notice("Kept as it is, though its accents look garbled by an earlier save.", place)
    return text


def category(
    text: str, answers: Sequence[str], places: tuple[str, str], findings: Findings
) -> Category:
    """A category from its text and its answers, which are at `places` in that order."""
    text_place, answers_place = places
    text = checked(text, "category", MAX_CATEGORY_LENGTH, text_place, findings)
    if len(answers) > MAX_ANSWERS:
        findings.refuse(
            answers_place, f"There are {len(answers)} answers; the limit is {MAX_ANSWERS}."
        )
    bank: dict[str, str] = {}
    for typed in dict.fromkeys(answers):
        answer = checked(typed, "answer", MAX_ANSWER_LENGTH, answers_place, findings)
        bank.setdefault(answer.casefold(), answer)
    if len(bank) < len(answers):
        findings.notice("An answer given more than once was kept once.", answers_place)
    return Category(text, tuple(bank.values()))
