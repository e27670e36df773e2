"""Decks as JSON, in the shape of `DeckUpload`.

The shape is walked here, since msgspec stops at the first fault and lets a repeated key win.
"""

import json
import re
from collections.abc import Sequence

from service.games.decks.deck import CARD_SIZE, Category, DeckUpload
from service.games.decks.draft import Draft, Slot, wrong_size
from service.games.decks.findings import Findings, shown
from service.games.decks.wording import category

# Broken JSON must be refused as JSON, while "[Blank] is my hero" is a line of plain text.
_LOOKS_LIKE_JSON = re.compile(
    r"""\A\s*+(?:\{\s*+(?:["'“}/]|\w++\s*+:|\Z)|\[\s*+(?:[\[\]{"]|\Z))|"cards"\s*+:\s*+\["""
)
_SHAPE = '{"cards": [["a category", ...], ...]}'


class _Object(tuple[tuple[str, object], ...]):
    """The members of a JSON object, repeated keys included."""

    __slots__ = ()


def is_json(text: str) -> bool:
    return bool(_LOOKS_LIKE_JSON.search(text))


def read_json(text: str, findings: Findings) -> Draft:
    document = _parsed(text, findings)
    if not isinstance(document, _Object):
        findings.refuse("file", f"A deck in JSON is an object: {_SHAPE}.")
    fields = _fields(document, DeckUpload.__struct_fields__, "", findings)
    settings = {}
    for key in ("id", "name", "language", "letters"):
        value = fields.get(key)
        if isinstance(value, str):
            settings[key] = value
        elif value is not None:
            findings.error(key, "This must be text, in double quotes.")
    if settings.pop("id", None) is not None:
        findings.notice("Skipped, since every upload gets a new id.", "id")
    cards = fields.get("typed_cards") or fields.get("cards")
    if not isinstance(cards, list):
        findings.refuse("cards", f"A deck needs a list of cards: {_SHAPE}.")
    faces = fields.get("faces") or []
    if not isinstance(faces, list) or not all(isinstance(face, str) for face in faces):
        findings.refuse("faces", 'The faces are a list of texts: ["A", "B", "IJ"].')
    slots = [_card(card, index, findings) for index, card in enumerate(cards)]
    return Draft(slots, faces=faces, **settings)


def _parsed(text: str, findings: Findings) -> object:
    try:
        # No number belongs in a deck, and a float of any length is quick to read.
        return json.loads(text, object_pairs_hook=_Object, parse_int=float, strict=False)
    except json.JSONDecodeError as fault:
        near = text[fault.pos :].partition("\n")[0].strip()
        findings.refuse(
            f"line {fault.lineno}",
            f"This is not valid JSON: {fault.msg.removesuffix(' at')} at column {fault.colno}, "
            + (f'before "{shown(near)}".' if near else "where the text ends.")
            + " Look for a missing bracket or double quote, a comment, or a comma too many.",
        )
    except RecursionError:
        findings.refuse("file", f"The JSON is nested far deeper than a deck: {_SHAPE}.")


def _fields(
    members: _Object, known: Sequence[str], prefix: str, findings: Findings
) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in members:
        if key not in known:
            findings.error(
                prefix + (shown(key) or '""'),
                f'Unknown field "{shown(key)}"; the fields here are {", ".join(known)}.',
            )
        elif key in fields:
            findings.error(prefix + key, "This field is given twice: keep one.")
        fields[key] = value
    return fields


def _card(card: object, index: int, findings: Findings) -> list[Slot]:
    place = f"cards.{index}"
    if not isinstance(card, list):
        findings.error(place, f"A card is a list of {CARD_SIZE} categories, in square brackets.")
        return []
    if len(card) != CARD_SIZE:
        findings.error(place, f"Card {index + 1} {wrong_size(len(card))}")
        return []
    places = (f"{place}.{position}" for position in range(CARD_SIZE))
    return [Slot(at, _category(item, at, findings)) for at, item in zip(places, card, strict=True)]


def _category(item: object, place: str, findings: Findings) -> Category:
    if isinstance(item, str):
        return category(item, (), (place, place), findings)
    if not isinstance(item, _Object):
        findings.error(place, 'A category is text, or {"text": "...", "answers": ["...", ...]}.')
        return Category("")
    fields = _fields(item, Category.__struct_fields__, f"{place}.", findings)
    text, answers = fields.get("text"), fields.get("answers")
    answers = [] if answers is None else answers
    if not isinstance(answers, list) or not all(isinstance(answer, str) for answer in answers):
        findings.error(f"{place}.answers", 'The answers are a list of texts: ["...", "..."].')
        answers = []
    if not isinstance(text, str):
        findings.error(f"{place}.text", "A category needs its text, in double quotes.")
        return Category("")
    return category(text, answers, (f"{place}.text", f"{place}.answers"), findings)
