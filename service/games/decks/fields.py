"""What the fields of an object stand for, in JSON that was written for another program."""

import re
from typing import NamedTuple

from service.games.decks.labels import meaning, plain
from service.games.decks.literals import Members

SETTINGS = {
    "id": "id",
    "faces": "faces",
    **dict.fromkeys(["name", "title", "nom", "titre"], "name"),
    **dict.fromkeys(["language", "lang", "langue", "locale", "sprache"], "language"),
    **dict.fromkeys(["letters", "lettres", "buchstaben", "alphabet"], "letters"),
}
"""The setting that each of the outermost object's fields gives."""
ASIDES = frozenset(
    {"tags", "keywords", "aliases", "synonyms", "authors", "credits", "meta", "metadata", "rules"}
    | {"settings", "config", "options", "players", "translations", "letters", "alphabet", "hints"}
)
"""Fields that hold a list or an object, but no categories."""

_ID = re.compile(r"[a-z0-9_.-]+|[A-Z0-9_]+|[a-z]+(?:[A-Z0-9][a-z0-9]*)+")
_CATEGORIES = re.compile(r"[ck]ategor|question|prompt|^(?:typed)?cards$")


class Record(NamedTuple):
    """The names of the fields in which an object has a category's parts."""

    text: str
    answers: str | None
    card: str | None


def record_of(members: Members) -> Record | None:
    """Where the object has its category. None if it has none, or holds a list of them."""
    named = {meaning(key): key for key, _ in reversed(members)}
    answers = named.get("answers") or named.get("examples")
    texts = [key for key, value in members if isinstance(value, str) and plain(key) != "id"]
    # With a "text" or a "name" beside it, "category" is the theme that it belongs to.
    surest = [key for key, _ in members if key == "text"]
    surest += [named[each] for each in ("prompt", "text", "category") if each in named]
    fields = dict(members)
    text = next((key for key in surest if not isinstance(fields[key], list)), None)
    if text is None and len(texts) == 1 and len(members) <= 3:
        text = texts[0]
    if text is None:
        return None
    for key, value in members:
        nested = isinstance(value, list | Members) and key not in (text, answers)
        aside = answers or text == "text" or plain(key) in ASIDES
        if nested and (names_categories(key) or not aside):
            return None
    return Record(text, answers, named.get("card") or named.get("list"))


def names_categories(key: str) -> bool:
    """Whether a field's name says that it holds categories, as `CATEGORY_POOL` does."""
    return " " not in key and bool(_CATEGORIES.search(plain(key)))


def is_id(key: str) -> bool:
    """Whether a key is a program's name for a thing, and no text for a player."""
    return bool(_ID.fullmatch(key))
