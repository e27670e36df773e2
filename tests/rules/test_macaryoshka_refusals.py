import msgspec
import pytest

from tests.rules.boards import place, table_at

BOARD = """
A  PINK   P(pp)  P(pp)
B  M(mm)  .l..   pml.   ....
"""
FULL = "pml. pml. pml. pml."
NEARLY_ALL_PLACED = f"A {FULL}\nB {FULL}\nC {FULL}\nD pml. pml."


@pytest.mark.parametrize(
    ("position", "action", "message"),
    [
        ({"drawn": "l"}, {"colour": "lemon", "area": "A2"}, "A2 is under the large on A"),
        ({"drawn": "l"}, {"colour": "lemon", "area": "B1"}, "B1 is under a medium"),
        ({"drawn": "l"}, {"colour": "lemon", "area": "B2", "point": 2}, "Point 2 of B2 is taken"),
        ({"drawn": "l", "in_hand": 3}, {"colour": "pink", "area": "C1"}, "drawn (lemon), not pink"),
        ({"in_hand": 3}, {"colour": "mint", "area": "C1"}, "holds only pink, not mint"),
        ({}, {"colour": "pink", "area": "C1"}, "no small left, and is never refilled"),
    ],
)
def test_a_refused_placement_names_the_rule(position, action, message):
    refusal = table_at(BOARD, **position).refusal(0, "place", **action)
    assert refusal.code == "illegal_action"
    assert message in str(refusal)


def test_each_piece_of_a_yume_turn_goes_in_a_different_middle_area():
    table = table_at(mode="yume", drawn="pml")
    place(table, "A1")
    assert "A has had one (R5)" in str(table.refusal(0, "place", colour="mint", area="A2"))


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"mode": "yume", "drawn": "pml"}, "the server draws for you"),
        ({"drawn": "m"}, "drawn a mint, and must place that one (R6)"),
        ({"text": NEARLY_ALL_PLACED, "in_hand": 1}, "The bag is empty"),
    ],
)
def test_a_refused_draw_names_the_rule(position, message):
    table = table_at(**position)
    assert {"type": "draw"} not in table.legal(0)
    assert message in str(table.refusal(0, "draw"))


def test_only_the_mover_acts():
    table = table_at(turn=2)
    refusal = table.refusal(0, "draw")
    assert (refusal.code, table.legal(0)) == ("not_your_turn", [])
    assert "seat 2's turn" in str(refusal)


def test_nothing_is_nested_unless_an_area_is_growing():
    assert "No area is growing" in str(table_at().refusal(0, "nest", colours=["pink", "mint"]))


def test_a_growing_area_is_settled_before_anything_else():
    table = table_at(BOARD, drawn="p", in_hand=1)
    place(table, "B3")
    assert "B3 is growing" in str(table.refusal(0, "draw"))
    assert "B3 is growing" in str(table.refusal(0, "place", colour="pink", area="C1"))


@pytest.mark.parametrize("choice", [{"colours": ["pink", "pink"]}, {"areas": ["B1", "B3"]}])
def test_a_refused_nest_of_smalls_lists_the_choices(choice):
    table = table_at(BOARD, drawn="p")
    place(table, "B3")
    choices = "`colours` are: mint and pink, lemon and pink, lemon and mint"
    assert choices in str(table.refusal(0, "nest", **choice))


@pytest.mark.parametrize("areas", [["A1", "A2"], ["A3", "A3"], ["A3", "B1"]])
def test_a_refused_nest_of_mediums_lists_the_choices(areas):
    table = table_at("A P(pp) P(pl) M(mm) pp..", drawn="p")
    place(table, "A4")
    choices = "`areas` are: A1 and A3, A2 and A3, A3 and A4"
    assert choices in str(table.refusal(0, "nest", areas=areas))


@pytest.mark.parametrize("fields", [{}, {"colours": ["pink", "mint"], "areas": ["A1", "A2"]}])
def test_a_nest_of_neither_or_both_kinds_is_malformed_not_illegal(fields):
    with pytest.raises(msgspec.ValidationError, match="either `colours` or `areas`"):
        table_at().act(0, "nest", **fields)


@pytest.mark.parametrize("action", [{"type": "draw"}, {"type": "resign"}])
def test_nothing_is_played_after_the_end(action):
    table = table_at("A PINK P(pp) P(pp)\nB P(pm) P(pm) pp..", drawn="p")
    place(table, "B3")
    assert table.legal(0) == []
    assert table.refusal(0, **action).code == "stale_action"
