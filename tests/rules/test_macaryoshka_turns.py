import pytest

from tests.rules.boards import GAME, board, pieces_on, place, table_at
from tests.support.engine import Table


def test_yume_opens_with_one_small_in_each_middle_area_and_a_draw_of_three():
    draws = ["pink", "mint", "lemon", "pink", "mint", "mint", "lemon"]
    table = Table(GAME, 3, sandbox={"draws": draws})
    assert pieces_on(table) == board("A p...\nB m...\nC l...\nD p...")
    assert table.told()[-1] == {"type": "drew", "seat": 0, "colours": draws[4:]}
    assert [event["seat"] for event in table.told(type="placed")] == [None] * 4


@pytest.mark.parametrize(
    ("text", "count"), [("A p...", 3), ("A P(pp)", 2), ("A PINK P(pp) P(pp)", 1)]
)
def test_a_yume_turn_draws_fewer_as_the_pieces_grow(text, count):
    table = table_at(text, mode="yume", drawn="m")
    place(table, "D1")
    assert (table.view()["turn"], len(table.view()["drawn"])) == (1, count)


def test_the_count_is_fixed_as_the_turn_opens():
    table = table_at("A pp..", mode="yume", drawn="pml")
    place(table, "A1")
    assert table.view()["mediums"]
    assert (table.waiting_for, table.view()["drawn"]) == ([0], ["mint", "lemon"])


def test_a_short_bag_gives_what_it_has():
    full = "pml. pml. pml. pml."
    table = table_at(f"A {full}\nB {full}\nC {full}\nD pml. pml. pml. p...", mode="yume", drawn="m")
    place(table, "D4")
    assert table.view()["drawn"] == ["lemon"]


def test_the_third_piece_of_a_yume_turn_can_wait_for_its_nest():
    table = table_at("C pml.", mode="yume", drawn="ppp")
    for area in ("A1", "B1", "C1"):
        place(table, area)
    assert (table.view()["phase"], table.view()["used"]) == ("nest", ["A", "B", "C"])
    table.act(0, "nest", colours=["lemon", "pink"])
    assert (table.waiting_for, table.view()["used"]) == ([1], [])


def test_a_small_takes_the_first_free_point_or_the_one_named():
    table = table_at("A .m..", in_hand=3)
    place(table, "A1", "pink", point=4)
    place(table, "A1", "mint")
    assert pieces_on(table) == board("A mm.p")


def test_a_scripted_draw_that_the_bag_does_not_hold_is_left_to_chance():
    row = "pp.. pp.. pp.. pp.."
    table = table_at(f"A {row}\nB pp.. pp.. pp.. p...", draws=["pink", "lemon"])
    table.act(0, "draw")
    assert table.view()["drawn"] in (["mint"], ["lemon"])
    place(table, "D1")
    rolls = table.chance.rolls
    table.act(1, "draw")
    assert (table.view()["drawn"], table.chance.rolls) == (["lemon"], rolls)


def test_growth_is_told_piece_by_piece():
    table = table_at("A P(pp) M(mm) P(pl) pml.", drawn="p")
    place(table, "A4")
    table.act(0, "nest", colours=["pink", "mint"])
    assert table.view()["growing"] == {"area": "A", "colour": "pink"}
    table.act(0, "nest", areas=["A2", "A4"])
    assert pieces_on(table) == board("A PINK M(mm) P(pm)")
    told = [event["type"] for event in table.told()]
    assert told == ["placed", "nested", "medium_grew", "nested", "large_grew"]
