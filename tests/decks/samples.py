"""One small French deck, and the ways to write it down."""

import csv
import io
import json
from pathlib import Path

import pytest

from service.games.decks.deck import Category, Deck
from service.games.decks.reader import BadDeck, read_deck

TEXTS = [
    "Un remède contre le hoquet",
    "Sel, poivre et compagnie",
    "Au fond d’un tiroir",
    "Un métier",
    "Ce qu'on crie à l'arbitre",
    "Un fruit ou un légume",
    'Une façon de dire "merci"',
    "Un cadeau à moins de dix euros",
    "Un animal",
    "Une excuse ; la pire",
    "Dans le cœur d'une forêt",
    "Un prénom",
    '"Oui" dans une autre langue',
    "Un bruit gênant",
    "Un dessert",
    "Un héros de l'enfance",
]
_CASE = Path(__file__).parent / "cases" / "count-cards-of-12.csv"
PLAIN = [row[2:] for row in _CASE.read_text("utf-8").splitlines()[1:]]
"""24 English categories, with no punctuation."""
ANSWERS = ("crème", "Thé vert", "œuf")
SETTINGS = {"name": "Soirée", "language": "fr", "letters": "ABC"}
HEADER = ["card", "category", "answers"]


def deck_of(texts=TEXTS, answers=ANSWERS):
    categories = [Category(text, answers) for text in texts]
    cards = tuple(tuple(categories[i : i + 8]) for i in range(0, len(texts), 8))
    return Deck(**SETTINGS, cards=cards)


def body():
    return [[str(i // 8 + 1), text, "|".join(ANSWERS)] for i, text in enumerate(TEXTS)]


def table(rows, delimiter=",", end="\n", **dialect):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=end, **dialect).writerows(rows)
    return out.getvalue()


def lines(texts=TEXTS):
    return "\n".join(texts) + "\n"


def document(**fields):
    return json.dumps({"cards": [TEXTS[:8], TEXTS[8:]], **fields})


def read(content, **settings):
    data = content if isinstance(content, bytes) else content.encode()
    return read_deck(data, **SETTINGS | settings)


def errors(content, **settings):
    """The causes of a refusal, joined, by place."""
    with pytest.raises(BadDeck) as refusal:
        read(content, **settings)
    return {place: " ".join(causes) for place, causes in refusal.value.errors.items()}


def texts_of(reading):
    """The deck's categories in order, each once."""
    return list(dict.fromkeys(each.text for card in reading.deck.cards for each in card))


def told(reading, *words):
    """Whether one notice holds all these words."""
    return any(all(word in notice for word in words) for notice in reading.notices)
