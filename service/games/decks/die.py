"""The letters on a deck's die: those that its author gave, or a default for its script."""

import re
from collections import Counter
from collections.abc import Sequence

from service.games import unicode
from service.games.decks.built_in import BUILT_IN_IDS, built_in_letters
from service.games.decks.deck import MAX_LETTERS
from service.games.decks.findings import Findings, shown
from service.games.decks.language import main_script, script
from service.games.decks.wording import tidy

# Letters that open plenty of words in most languages of the Latin script.
_LATIN = "ABDEFGILMNOPRST"
# In other scripts a word's first character is not what a table would call its letter.
_ALPHABETS = frozenset({"ARABIC", "ARMENIAN", "CYRILLIC", "GEORGIAN", "GREEK", "HEBREW"})
_FEWEST_FACES, _MOST_FACES = 6, 20
# "A-Z" is a range, while "A-C-E" is a list.
_RANGE = re.compile(r"(?<!-)(\w)-(\w)(?!-)")
_TOO_MANY = f"A die has at most {MAX_LETTERS} letters."


def given_letters(given: str, language: str, findings: Findings) -> str:
    """The die from "ABC", "a, b, c" or "A-C"."""
    typed = tidy(given)
    if len(typed) > 3 * MAX_LETTERS:
        findings.refuse("letters", _TOO_MANY)
    if language in ("az", "tr"):
        # Their I is the capital of a dotless ı.
        typed = re.sub("(?<!-)i(?!-)", "İ", typed)
    spelt = _RANGE.sub(lambda ends: _between(ends[1], ends[2], findings), _capitals(typed))
    faces = re.sub(r"[-\s,;/|、，]", "", spelt)
    if stray := "".join(face for face in faces if not unicode.is_letter(face)):
        findings.refuse(
            "letters", f'A die holds only letters, such as ABC: remove "{shown(stray)}".'
        )
    letters = "".join(dict.fromkeys(faces))
    if not letters:
        findings.refuse("letters", "A die needs at least one letter, such as ABC.")
    if len(letters) > MAX_LETTERS:
        findings.refuse("letters", _TOO_MANY)
    if len(letters) < len(faces):
        findings.notice("A letter given more than once was kept once.", "letters")
    return letters


def default_letters(language: str, texts: Sequence[str], findings: Findings) -> str:
    """A die for a deck in this primary language, whose categories are `texts`."""
    text = unicode.masked(" ".join(texts))
    written_in = main_script(text)
    if language in BUILT_IN_IDS:
        letters = built_in_letters(language)
    elif written_in == "LATIN":
        letters = _LATIN
    else:
        initials = Counter(_capitals("".join(re.findall(r"\b(\w)\w\w", text))))
        common = [
            initial
            for initial, _ in initials.most_common()
            if initial.isalpha() and script(initial) == written_in
        ]
        if written_in not in _ALPHABETS or len(common) < _FEWEST_FACES:
            findings.refuse(
                "letters",
                "There is no default die for this deck's script. Give `letters`: the characters "
                "that an answer may have to begin with, one after another.",
            )
        letters = "".join(sorted(common[:_MOST_FACES]))
    findings.notice(
        f"No letters were given, so the die has {letters}. Give `letters` to change it."
    )
    return letters


def _capitals(text: str) -> str:
    # Title case leaves Georgian alone, which upper case would turn into a display script.
    return "".join(map(unicode.title, text))


def _between(first: str, last: str, findings: Findings) -> str:
    if not 0 < ord(last) - ord(first) < MAX_LETTERS:
        findings.refuse("letters", f'"{first}-{last}" is not a range, such as A-Z.')
    span = map(chr, range(ord(first), ord(last) + 1))
    return _capitals("".join(c for c in span if unicode.masked(c).isalnum()))
