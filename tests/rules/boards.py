"""Macaryoshka positions drawn as text.

A row is a middle area and its four small areas. Colours go by their initial:

    A  pm..   P(pm)  ....  ....     smalls on their points; a pink medium, and what it holds
    B  MINT   M(mm)  P(pl)          a mint large, and its two mediums

Whatever is not drawn is in its hand or in the bag.
"""

from collections import Counter

from service.games.macaryoshka.game import Macaryoshka
from tests.support.engine import Table

GAME = Macaryoshka()
COLOUR = {"p": "pink", "m": "mint", "l": "lemon", ".": None}
COLOURS = ["pink", "mint", "lemon"]


def _medium(cell):
    return {"colour": COLOUR[cell[0].lower()], "holds": [COLOUR[cell[2]], COLOUR[cell[3]]]}


def board(text):
    smalls, mediums, larges = {}, {}, {}
    for middle, *cells in map(str.split, text.strip().splitlines()):
        if cells[0].lower() in COLOURS:
            larges[middle] = {"colour": cells[0].lower(), "holds": [*map(_medium, cells[1:])]}
            continue
        for number, cell in enumerate(cells, 1):
            if "(" in cell:
                mediums[f"{middle}{number}"] = _medium(cell)
            elif cell != "....":
                smalls[f"{middle}{number}"] = [COLOUR[initial] for initial in cell]
    return {"smalls": smalls, "mediums": mediums, "larges": larges}


def position(text="", mode="yami", drawn="", in_hand=0, **fields):
    """`in_hand` smalls stay in each player's hand."""
    pieces = board(text)
    larges = pieces["larges"].values()
    mediums = [*pieces["mediums"].values(), *(each for large in larges for each in large["holds"])]
    drawn = [COLOUR[initial] for initial in drawn]
    out = Counter(drawn)
    for smalls in (*pieces["smalls"].values(), *(medium["holds"] for medium in mediums)):
        out.update(smalls)
    hands, bag = {}, {}
    for colour in COLOURS:
        neutral = mode == "duo" and colour == "lemon"
        hands[colour] = {
            "small": 0 if neutral else in_hand,
            "medium": 6 - sum(medium["colour"] == colour for medium in mediums),
            "large": 2 - sum(large["colour"] == colour for large in larges),
        }
        owned = 16 if mode == "yume" else 12 if neutral else 15
        bag[colour] = owned - out[colour] - hands[colour]["small"]
    turn = {"first": 0, "turn": 0, "phase": "place", "drawn": drawn, "used": [], "growing": None}
    return {"mode": mode, "colours": COLOURS, **pieces, "hands": hands, "bag": bag, **turn} | fields


def table_from(start, options=None, draws=()):
    seats = 2 if start["mode"] == "duo" else 3
    return Table(GAME, seats, options, {"position": start, "draws": draws})


def table_at(text="", options=None, draws=(), **fields):
    return table_from(position(text, **fields), options, draws)


def pieces_on(table):
    view = table.view()
    return {size: view[size] for size in ("smalls", "mediums", "larges")}


def place(table, area, colour=None, **fields):
    """The mover places the first piece drawn."""
    view = table.view()
    table.act(view["turn"], "place", colour=colour or view["drawn"][0], area=area, **fields)
