"""What the pictures of Macaryoshka show."""

from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from service.games.macaryoshka import turns
from service.games.macaryoshka.ending import Ending
from service.games.macaryoshka.pictures.macarons import FLAVOURS
from service.games.pictures.svg import INK
from service.games.registry import GAMES
from tests.pictures import scenes
from tests.support.engine import Table

GAME = GAMES["macaryoshka"]


def duo(*moves):
    """Each move is a colour, which is drawn, and the area where it is placed."""
    table = Table(GAME, 2, sandbox={"draws": [move.split()[0] for move in moves]})
    for move in moves:
        colour, area = move.split()
        seat = table.waiting_for[0]
        table.act(seat, "draw")
        table.act(seat, "place", colour=colour, area=area)
    return table


def row(table, middle):
    line = next(line for line in scenes.text(table).splitlines() if line.startswith(f"{middle} |"))
    return [" ".join(cell.split()) for cell in line.split("|")[1:]]


def marks(table):
    """Not counting the one in the key."""
    boxes = ElementTree.fromstring(scenes.svg(table)).iter(f"{scenes.SVG}rect")
    return sum(box.get("stroke") == INK for box in boxes) - 1


def test_only_the_last_move_is_marked():
    table = duo("pink B2", "lemon B2", "mint B4")
    assert row(table, "B") == [". . . .", "p l . .", ". . . .", "[m] . . .", ""]
    assert marks(table) == 1
    for words in scenes.both(table):
        assert "Last move: Ada placed mint on B4." in words
        assert "Waiting for Basile (mint) to draw or place from the hand." in words


def test_a_yume_turn_is_marked_whole_and_the_set_up_is_no_move():
    table = Table(GAME, 3, sandbox={"draws": ["pink"] * 4 + ["mint", "lemon", "mint"]})
    assert "Last move" not in scenes.text(table)
    table.act(0, "place", colour="mint", area="A2")
    table.act(0, "place", colour="lemon", area="C1", point=4)
    assert (row(table, "A")[1], row(table, "C")[0], marks(table)) == ("[m] . . .", "p . . [l]", 2)
    for words in scenes.both(table, 0):
        assert "Your turn, as pink: place the drawn mint, outside A and C." in words


def test_the_piece_that_a_move_grew_into_carries_its_mark():
    table = duo(*["mint C1"] * 3)
    assert (row(table, "C")[0], marks(table)) == ("[( MINT mm )]", 1)
    table = duo(*["mint C1"] * 3, *["mint C2"] * 3, *["mint C3"] * 3)
    assert (row(table, "C")[0], marks(table)) == ("[(( MINT: ( MINT mm ) + ( MINT mm ) ))]", 1)
    assert "mint on C3 (making a mint medium and a mint large)" in scenes.both(table)[1]


def test_a_nest_choice_names_its_area_and_lists_its_pairs():
    table = duo("pink A3", "mint A3", "lemon A3", "pink A3")
    assert row(table, "A")[2:] == ["p m l [p]", ". . . .", "A3?"]
    assert len(scenes.offered(scenes.text(table, 1))) == 3
    for words in scenes.both(table, 1):
        assert "choose the two smalls that the pink medium on A3 swallows" in words


def test_the_drawing_has_a_macaron_for_each_piece_in_its_size():
    table = duo(*["mint C1"] * 3, *["mint C2"] * 3, *["mint C3"] * 3, *["pink A1"] * 3, "lemon D4")
    colours = {flavour.shell: colour for colour, flavour in FLAVOURS.items()}
    groups = ElementTree.fromstring(scenes.svg(table)).iter(f"{scenes.SVG}g")
    drawn = [
        (float(group.get("transform").partition("scale(")[2][:-1]), colours[group[0].get("fill")])
        for group in groups
        if len(group) and group[0].tag == group.tag and group[0].get("fill")
    ]
    small, inner, other_inner, medium, large = sorted(drawn)
    assert [small[1], medium[1], large[1]] == ["lemon", "pink", "mint"]
    assert inner == other_inner
    assert 1.5 * small[0] < medium[0] < large[0] / 1.5


def test_colours_differ_in_emblem_and_in_lightness():
    def lightness(colour):
        red, green, blue = bytes.fromhex(colour[1:])
        return 0.3 * red + 0.59 * green + 0.11 * blue

    dark, middling, light = sorted(lightness(flavour.shell) for flavour in FLAVOURS.values())
    assert min(middling - dark, light - middling) > 35
    assert len({flavour.emblem for flavour in FLAVOURS.values()}) == 3


@pytest.mark.parametrize(
    ("ending", "moves", "caption"),
    [
        (Ending("two_larges", "mint"), [], "Won by Basile (mint), with two larges."),
        (
            Ending("two_larges", "lemon"),
            ["pink A1"],
            "Ada (pink), ahead on smalls. Two larges grew for lemon, but it is neutral.",
        ),
        (
            Ending("no_medium", "lemon"),
            ["pink A1"] * 3,
            "ahead on mediums. D4 had to grow, and lemon had no medium left.",
        ),
        (Ending("no_medium", "pink"), [], "Basile (mint), the last player in the running."),
        (Ending("no_small"), [], "later in the order of play. The smalls ran out."),
    ],
)
def test_an_ending_is_told_with_its_winner_and_its_reason(ending, moves, caption):
    table = duo(*moves)
    position = table.state.position
    if ending.reason == "no_medium":
        position = replace(position, smalls=position.smalls | {"D4": (*[ending.colour] * 3, None)})
    table.state = turns.end(table.state, position, ending)
    if not table.state.result:
        assert all("settles the ranking" in words for words in scenes.both(table))
        table.resolve()
    assert all(caption in words for words in scenes.both(table))


def test_a_resignation_is_told_apart_from_a_timeout():
    left, late = duo(), Table(GAME, 2, {"turn_seconds": 9, "on_timeout": "forfeit"})
    left.act(0, "resign")
    late.expire()
    assert all("A player resigned." in words for words in scenes.both(left))
    assert all("A player ran out of time." in words for words in scenes.both(late))
