"""Mamie Moule Maki tables, brought to the moment that a test is about.

The letter is always M. A slate is written as its answers between bars: "Mango||Moth" leaves the
second category blank, and all after the third.
"""

from service.games.decks.deck import Category, Deck
from service.games.mamie.game import MamieMouleMaki
from tests.support.engine import Table

GAME = MamieMouleMaki()


def deck(language="en", cards=12, answers=()):
    texts = [[f"Card {card + 1}, line {line + 1}" for line in range(8)] for card in range(cards)]
    numbered = tuple(tuple(Category(text, answers) for text in card) for card in texts)
    return Deck("Numbered", language, "BM", numbered)


def slate(text):
    answers = [answer or None for answer in text.split("|")]
    return answers + [None] * (8 - len(answers))


def ready(seats=3, language="en", bots=(), **options):
    bank = deck(language, answers=("Mango",))
    return Table(GAME, seats, options, {"letters": "M" * 11}, bots, deck=bank)


def start(table):
    table.act(table.view()["keeper"], "start_round")
    return table


def writing(seats=3, **options):
    return start(ready(seats, **options))


def hand_in(table, *slates):
    """Start the round, and have each writer in turn write one of these slates and lock it."""
    for seat, text in zip(start(table).view()["writers"], slates, strict=True):
        table.act(seat, "write", answers=slate(text))
        table.act(seat, "lock")
    return table


def deliberating(*slates, **options):
    return hand_in(ready(len(slates), **options), *slates)


def pass_category(table):
    for seat in table.waiting_for:
        table.act(seat, "pass")


def pass_round(table):
    while any(question.wanted == "deliberate" for question in table.questions):
        table.act(table.waiting_for[0], "pass")
    return table


def play_round(table, *slates):
    return pass_round(hand_in(table, *slates))


def final_between(finalists, seats, **options):
    """A table whose final is about to start, after one round that these seats tied."""
    table = ready(seats, rounds=1, **options)
    play_round(table, *("Mango" if seat in finalists else "" for seat in range(seats)))
    table.resolve()
    return table


def vote(table, entry, ayes=(), noes=()):
    for seat in (*ayes, *noes):
        table.act(seat, "vote", entry=entry, accept=seat in ayes)


def entries(table, *fields):
    """One field of each open entry, or a tuple of several."""
    rows = [tuple(entry[field] for field in fields) for entry in table.view()["entries"]]
    return rows if len(fields) > 1 else [value for (value,) in rows]


def verdicts(table, *fields):
    closed = [each for event in table.told(type="category_closed") for each in event["verdicts"]]
    return [tuple(verdict[field] for field in fields) for verdict in closed]


def legal_types(table, seat):
    return {action["type"] for action in table.legal(seat)}
