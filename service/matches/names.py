"""Players' names: whether one shows anything, and telling apart those that look alike."""

import unicodedata
from functools import lru_cache

# Letters and symbols that are drawn as nothing: Hangul's fillers, and the empty Braille cell.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159")
_RESERVED_AS_INVISIBLE = (range(0x2060, 0x2070), range(0xFFF0, 0xFFF9), range(0xE0000, 0xE1000))
# Cyrillic and Greek letters that pass for Latin ones, in lower case or as capitals.
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def _shows(character: str) -> bool:
    kind = unicodedata.category(character)
    if kind == "Cn":  # It may be an emoji that is newer than this Python.
        return not any(ord(character) in each for each in _RESERVED_AS_INVISIBLE)
    return not (kind[0] in "ZM" or kind in ("Cc", "Cf") or character in _BLANKS)


def shows_something(name: str) -> bool:
    return any(map(_shows, name))


def _likeness(name: str) -> str:
    """Return what is the same for names that a reader could take for each other."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_LOOK_ALIKES)
    return "".join(filter(_shows, plain))


@lru_cache(1024)
def told_apart(names: tuple[str | None, ...]) -> tuple[str | None, ...]:
    """Return the names, with a number after each that looks like an earlier one."""
    reserved, taken = {_likeness(name) for name in names if name}, set[str]()
    shown: list[str | None] = []
    for name in names:
        if name and _likeness(name) in taken:
            numbered = (f"{name} ({number})" for number in range(2, 2 * len(names) + 2))
            name = next(each for each in numbered if _likeness(each) not in reserved | taken)
        if name:
            taken.add(_likeness(name))
        shown.append(name)
    return tuple(shown)
