"""The letters on a deck's die: those that its author gave, or a default for its script."""

import re
from collections import Counter
from collections.abc import Sequence

from service.games import unicode
from service.games.decks.built_in import BUILT_IN_IDS, built_in_letters
from service.games.decks.deck import MAX_FACE_LENGTH, MAX_LETTERS
from service.games.decks.findings import Findings, listed, shown
from service.games.decks.language import main_script, script
from service.games.decks.wording import tidy

# Letters that open plenty of words in most languages of the Latin script.
_LATIN = "ABDEFGILMNOPRST"
# In other scripts a word's first character is not what a table would call its letter.
_ALPHABETS = frozenset({"ARABIC", "ARMENIAN", "CYRILLIC", "GEORGIAN", "GREEK", "HEBREW"})
_FEWEST_FACES, _MOST_FACES = 6, 20
# "A-Z" is a range, while "A-C-E" is a list.
_RANGE = re.compile(r"(?<!-)(\w)-(\w)(?!-)")
_PART = re.compile(r"[^-\s,;/|、，]+")
_TOO_MANY = f"A die has at most {MAX_LETTERS} letters."


def given_faces(given: str | Sequence[str], language: str, findings: Findings) -> tuple[str, ...]:
    """The die from "ABC", "A-C", "a, b, ij", or a list of its faces."""
    typed = tidy(given if isinstance(given, str) else ",".join(given))
    if len(typed) > (MAX_FACE_LENGTH + 2) * MAX_LETTERS - 2:
        findings.refuse("letters", _TOO_MANY)
    if language in ("az", "tr"):
        # Their I is the capital of a dotless ı.
        typed = re.sub("(?<!-)i(?!-)", "İ", typed)
    spelt = _RANGE.sub(lambda ends: _between(ends[1], ends[2], findings), _capitals(typed))
    parts = _PART.findall(spelt)
    if stray := "".join(c for c in "".join(parts) if not unicode.is_letter(c)):
        findings.refuse(
            "letters", f'A die holds only letters, such as ABC: remove "{shown(stray)}".'
        )
    if isinstance(given, str) and _are_runs(typed):
        if len(parts) > 1 and not _RANGE.search(typed):
            findings.notice(
                'Each letter is a face. For a face of several, part them all: "A, B, IJ".',
                "letters",
            )
        parts = list("".join(parts))
    if long := [part for part in parts if len(part) > MAX_FACE_LENGTH]:
        findings.refuse(
            "letters", f'"{shown(long[0])}" is too long: a face has 1 to {MAX_FACE_LENGTH} letters.'
        )
    faces = tuple(dict.fromkeys(parts))
    if not faces:
        findings.refuse("letters", "A die needs at least one letter, such as ABC.")
    if len(faces) > MAX_LETTERS:
        findings.refuse("letters", _TOO_MANY)
    if len(faces) < len(parts):
        findings.notice("A letter given more than once was kept once.", "letters")
    if isinstance(given, str) and (several := [face for face in faces if len(face) > 1]):
        findings.notice(f"Read as one face of the die: {listed(several)}.", "letters")
    return faces


def initials(faces: Sequence[str]) -> str:
    """The letters that a die's faces begin with, which is a deck's `letters`."""
    return "".join(dict.fromkeys(face[0] for face in faces))


def _are_runs(typed: str) -> bool:
    """Whether the letters come in runs of one-letter faces, as in "ABC", "ABC DEF" or "A-DRS"."""
    parts = _PART.findall(_RANGE.sub("_", typed))
    if any("_" in part and len(part) > 1 for part in parts):
        return True
    if len(parts) == 1 or any(len(part) > MAX_FACE_LENGTH for part in parts):
        return True
    # Faces of three letters are rare, and so are faces of two that only spaces set apart.
    shortest_run = MAX_FACE_LENGTH if re.search("[,;/|、，]", typed) else 2
    return sum(len(part) >= shortest_run for part in parts) > len(parts) / 2


def default_letters(language: str, texts: Sequence[str], findings: Findings) -> str:
    """A die for a deck in this primary language, whose categories are `texts`."""
    text = unicode.masked(" ".join(texts))
    written_in = main_script(text)
    if language in BUILT_IN_IDS:
        letters = built_in_letters(language)
    elif written_in == "LATIN":
        letters = _LATIN
    else:
        counts = Counter(_capitals("".join(re.findall(r"\b(\w)\w\w", text))))
        common = [
            initial
            for initial, _ in counts.most_common()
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
    return _capitals(f",{','.join(c for c in span if unicode.masked(c).isalnum())},")
