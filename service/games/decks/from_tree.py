"""Finding the categories in nested lists and objects, as JSON, YAML, TOML and source code give.

The shape is walked here, since msgspec stops at the first fault and lets a repeated key win.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from service.games.decks.answer_cells import separator_of, split_answers
from service.games.decks.deck import CARD_SIZE, Category, DeckUpload
from service.games.decks.draft import MAX_ROWS, TOO_MANY_ROWS, Draft, Lists, Slot, by_number, slot
from service.games.decks.fields import ASIDES, SETTINGS, is_id, names_categories, record_of
from service.games.decks.findings import Findings, shown
from service.games.decks.from_table import card_number
from service.games.decks.labels import list_number, meaning, plain
from service.games.decks.language_tags import chosen_translation
from service.games.decks.literals import MAX_NESTING, Members
from service.games.decks.named_lists import NamedList, Text, read_named_lists
from service.games.decks.wording import category, tidy

_SHAPE = '{"cards": [["a category", ...], ...]}'
_NOT_A_CATEGORY = 'A category is text, or {"text": "...", "answers": ["...", ...]}.'


def read_tree(document: object, language: str | None, findings: Findings) -> Draft:
    """Read a deck in the shape of `DeckUpload`, or in any other that lists categories."""
    draft = Draft([])
    if isinstance(document, Members):
        document, draft = _without_settings(document, findings)
    walk = _Walk(language or draft.language, findings)
    lists = walk.lists(document, "", 0)
    findings.stop_if_errors()
    if not any(lists):
        findings.refuse("cards", f"A deck needs a list of cards, or of categories: {_SHAPE}.")
    return draft._replace(lists=lists)


def _without_settings(document: Members, findings: Findings) -> tuple[Members, Draft]:
    """Part the outermost object into what may hold categories, and the deck's settings."""
    fields = dict(document)
    if not fields.keys() & {"cards", "typed_cards"} and not any(map(_is_nested, fields.values())):
        return (document if len(document) > CARD_SIZE else Members()), Draft([])
    ours = "cards" in fields or "typed_cards" in fields
    if ours:
        _check_names(document, DeckUpload.__struct_fields__, "", findings)
    unused = "cards" if fields.get("typed_cards") else "typed_cards"
    settings: dict[str, str] = {}
    faces: list[str] = []
    rest = []
    for key, value in document:
        setting = SETTINGS.get(plain(key))
        if value is None or key == unused:
            continue
        if setting in ("letters", "faces") and _is_texts(value) and isinstance(value, list):
            faces = value
        elif setting and setting != "faces" and isinstance(value, str):
            settings[setting] = value if key == setting else settings.get(setting, value)
        elif ours and key == setting:
            kind = 'a list of texts: ["A", "IJ"]' if key == "faces" else "text, in double quotes"
            findings.error(key, f"This must be {kind}.")
        else:
            rest.append((key, value))
    if settings.pop("id", None) is not None:
        findings.notice("Skipped, since every upload gets a new id.", "id")
    return Members(rest), Draft([], faces=faces, **settings)


def _check_names(members: Members, known: Sequence[str], path: str, findings: Findings) -> None:
    """Refuse a field that comes twice, or that may be a slip for one that is missing."""
    missing = [name for name in known if name not in dict(members)]
    seen: set[str] = set()
    for key, _ in members[:MAX_ROWS]:
        if key in known and key in seen:
            findings.error(_at(path, key), "This field is given twice: keep one.")
        elif key not in known and len(seen) < 50 and plain(key) not in SETTINGS:
            for near in get_close_matches(key[:20], missing, n=1, cutoff=0.85):
                findings.error(_at(path, key), f'Unknown field "{shown(key)}": is it "{near}"?')
        seen.add(key)


def _is_nested(value: object) -> bool:
    return isinstance(value, list | Members)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _at(path: str, step: str | int) -> str:
    name = shown(str(step)) or '""'
    return f"{path}.{name}" if path else name


class _Walk:
    """One walk through a document. A place is a path, such as `cards.0.3.text`."""

    def __init__(self, language: str | None, findings: Findings) -> None:
        self._language, self._findings = language, findings
        self._values = 0

    def lists(self, value: object, path: str, depth: int) -> Lists:
        """The lists of categories in a list or an object."""
        if depth > MAX_NESTING:
            self._findings.refuse("file", f"The file is nested far deeper than a deck: {_SHAPE}.")
        if isinstance(value, Members):
            return self._in_object(value, path, depth + 1)
        return self._in_list(value, path, depth + 1) if isinstance(value, list) else []

    def _count(self, values: Sequence[object]) -> None:
        self._values += len(values)
        if self._values > 2 * MAX_ROWS:
            self._findings.refuse("cards", TOO_MANY_ROWS)

    def _in_list(self, items: list[object], path: str, depth: int) -> Lists:
        self._count(items)
        named = [self._named(item, _at(path, index)) for index, item in enumerate(items)]
        if items and all(named):
            return read_named_lists([each for each in named if each], self._findings)
        lists: Lists = [[]]
        # In our own shape, a gap is a mistake in a card that a program made.
        ours = bool(re.fullmatch(r"(typed_)?cards(\.\d+)?", path))
        for index, item in enumerate(items):
            place = _at(path, index)
            if not ours and (item is None or (isinstance(item, str) and not tidy(item))):
                self._findings.notice("Skipped, since it is empty.", place)
            elif isinstance(item, str):
                lists[-1].append(slot(item, place, self._findings))
            elif isinstance(item, Members) and (found := self._record(item, place)):
                lists[-1].append(found)
            elif not _is_nested(item):
                self._findings.error(place, _NOT_A_CATEGORY)
            elif any(inner := self.lists(item, place, depth)):
                lists += [*inner, []]
            elif isinstance(item, Members):
                self._findings.error(
                    f"{place}.text", "A category needs its text, in double quotes."
                )
            elif ours:
                self._findings.error(place, f"Card {index + 1} has no category: fill or remove it.")
        return by_number(lists[0], self._findings) if len(lists) == 1 else lists

    def _named(self, item: object, place: str) -> NamedList | None:
        """An item such as {"name": "Indoors", "items": [...]} or ["Indoors", [...]]."""
        if isinstance(item, list) and len(item) == 2:
            item = Members([("name", item[0]), ("items", item[1])])
        if not isinstance(item, Members) or record_of(item):
            return None
        nested = [(key, value) for key, value in item if _is_nested(value)]
        if len(nested) != 1 or not _is_texts(nested[0][1]) or names_categories(nested[0][0]):
            return None
        key, texts = nested[0]
        names = [v for k, v in item if meaning(k) in ("category", "text") and isinstance(v, str)]
        if not names and len(item) > 1:
            return None
        return NamedList(Text((*names, key)[0], place), self._texts(texts, _at(place, key)))

    def _texts(self, values: object, path: str) -> list[Text]:
        texts = enumerate(values) if isinstance(values, list) else ()
        return [Text(text, _at(path, index)) for index, text in texts if tidy(text)]

    def _in_object(self, members: Members, path: str, depth: int) -> Lists:
        self._count(members)
        keys = [key for key, _ in members]
        if (chosen := chosen_translation(keys, self._language, self._findings)) is not None:
            return self.lists(members[chosen][1], _at(path, keys[chosen]), depth)
        nested = [(key, value) for key, value in members if _is_nested(value)]
        if not nested:
            return [self._flat(members, path)] if len(members) > 2 else []
        kept = [(key, value) for key, value in nested if key in ("cards", "typed_cards")]
        if not kept and any(names_categories(key) for key, _ in nested):
            kept = [(k, v) for k, v in nested if names_categories(k) or list_number(k) is not None]
        kept = kept or [(key, value) for key, value in nested if plain(key) not in ASIDES]
        read = {key for key, _ in kept}
        for key in keys:
            if key not in read:
                self._findings.notice(f'Skipped the field "{shown(key)}".', _at(path, key))
        if len(kept) > 1 and all(_is_texts(value) for _, value in kept):
            named = [
                NamedList(Text(k, _at(path, k)), self._texts(v, _at(path, k))) for k, v in kept
            ]
            return read_named_lists(named, self._findings)
        if all(list_number(key) is not None for key in read):
            kept.sort(key=lambda member: list_number(member[0]) or 0)
        lists: Lists = [[]]
        for key, value in kept:
            many = len(kept) > CARD_SIZE and isinstance(value, Members)
            if many and (found := self._keyed_record(key, value, _at(path, key))):
                lists[0].append(found)
            else:
                lists += self.lists(value, _at(path, key), depth)
        return lists

    def _flat(self, members: Members, path: str) -> list[Slot]:
        """An object of plain values: {"1": "A fruit"}, or {"A fruit": true}."""
        texts = [(key, value) for key, value in members if isinstance(value, str) and tidy(value)]
        if len(texts) == len(members) and all(is_id(key) for key, _ in texts):
            return [slot(text, _at(path, key), self._findings) for key, text in texts]
        if len(members) <= CARD_SIZE:
            return []
        self._findings.notice("Read the keys as the categories, and skipped their values.", path)
        return [slot(key, _at(path, key), self._findings) for key, _ in members]

    def _keyed_record(self, key: str, value: object, place: str) -> Slot | None:
        """A category under its id or its own text, as in {"A fruit": {"answers": [...]}}."""
        if not isinstance(value, Members):
            return None
        unnamed = not any(meaning(name) in ("category", "prompt", "text") for name, _ in value)
        if unnamed and list_number(key) is None and not self._translated(value):
            value = Members([("text", key), *value])
        return self._record(value, place)

    def _translated(self, value: object) -> str | None:
        """The text itself or, of {"en": "...", "fr": "..."}, the one in the deck's language."""
        if isinstance(value, Members):
            keys = [key for key, _ in value]
            chosen = chosen_translation(keys, self._language, self._findings)
            value = None if chosen is None else value[chosen][1]
        return value if isinstance(value, str) else None

    def _record(self, members: Members, place: str) -> Slot | None:
        """The category that an object describes, if it describes one."""
        findings = self._findings
        others = Members((key, value) for key, value in members if key != "id")
        if translated := self._translated(others):
            return slot(translated, place, findings)
        if (record := record_of(members)) is None:
            return None
        _check_names(members, Category.__struct_fields__, place, findings)
        fields = dict(members)
        for key in fields:
            if key not in record:
                findings.notice(f'Skipped the field "{shown(key)}".', _at(place, key))
        places = _at(place, record.text), _at(place, record.answers or "answers")
        if (text := self._translated(fields[record.text])) is None:
            findings.error(places[0], "A category needs its text, in double quotes.")
            return Slot(place, Category(""))
        answers = self._answers(fields[record.answers] if record.answers else None, places[1])
        card = card_number(str(fields[record.card])) if record.card else None
        return Slot(place, category(text, answers, places, findings), card)

    def _answers(self, given: object, place: str) -> list[str]:
        if isinstance(given, str):
            return split_answers(given, separator_of([given]), place, self._findings)
        if isinstance(given, Members) and all(_is_texts(each) for _, each in given):
            # By letter: {"A": ["Apple"], "B": ["Banana"]}.
            given = [answer for _, each in given if isinstance(each, list) for answer in each]
        if isinstance(given, list) and _is_texts(given):
            return given
        if given is not None:
            self._findings.error(place, 'The answers are a list of texts: ["...", "..."].')
        return []
