import pytest

from service.games.contract import Finished, Resolving
from tests.rules.boards import board, pieces_on, place, position, table_at, table_from

PINK_HAS_NO_MEDIUM = """
A  P(pm)  P(pl)  pp..  ....
B  P(pm)  P(pl)  ....  ....
C  P(pm)  P(pl)  ....  ....
"""
# Whatever goes on C4 wins for pink, and on D4 for mint. Mint leads, by three mediums to two.
KINGMAKER = """
A  PINK   P(pl)  P(pl)
B  MINT   M(ml)  M(ml)
C  P(pl)  P(pm)  M(ml)  ppm.
D  M(ml)  M(pm)  L(ll)  mmp.
"""


def ranked(table):
    assert table.status == Resolving(for_good=True)
    table.resolve()
    return table.result["winners"], table.result["reason"], table.result["decided_by"]


def areas_open(table, seat):
    return [action.get("area", action["type"]) for action in table.legal(seat)]


def test_two_larges_win_for_their_owner_whoever_moved_and_need_no_worker():
    table = table_at("A MINT M(mm) M(mm)\nB M(mp) M(ml) mm..", drawn="m")
    place(table, "B3")
    assert isinstance(table.status, Finished)
    assert (table.result["winners"], table.result["decided_by"]) == ([1], "two_larges")


def test_two_neutral_larges_go_to_the_ranking():
    table = table_at("A LEMON L(ll) L(ll)\nB L(lp) L(lm) ll..\nC p...", mode="duo", drawn="l")
    place(table, "B3")
    assert ranked(table) == ([0], "two_larges", "smalls")


@pytest.mark.parametrize(
    ("row", "first", "winner", "rule"),
    [
        ("D MINT M(mm) L(ll)", 0, 1, "larges"),
        ("D M(mm) ll.. ll..", 0, 1, "mediums"),
        ("D M(ml) L(ll) m...", 0, 1, "smalls"),
        ("D M(mm) L(ml)", 0, 2, "turn_order"),
        ("D M(mm) L(ml)", 2, 1, "turn_order"),
    ],
)
def test_the_ranking_counts_what_stands_on_the_board_then_turn_order(row, first, winner, rule):
    table = table_at(PINK_HAS_NO_MEDIUM + row, drawn="p", first=first)
    place(table, "A3")
    assert ranked(table) == ([winner], "no_medium", rule)


def test_the_colour_with_no_medium_cannot_win_and_its_smalls_stay():
    table = table_at(PINK_HAS_NO_MEDIUM, drawn="p")
    place(table, "A3")
    assert pieces_on(table) == board(PINK_HAS_NO_MEDIUM.replace("pp..", "ppp."))
    table.resolve()
    assert table.result["standings"][-1] == {
        "seat": 0, "colour": "pink", "larges": 0, "mediums": 6, "smalls": 3, "eligible": False,
    }  # fmt: skip


def test_a_medium_is_needed_even_to_be_swallowed_at_once():
    table = table_at(PINK_HAS_NO_MEDIUM, mode="duo", drawn="p")
    place(table, "A3")
    assert table.view()["larges"] == {}
    assert ranked(table) == ([1], "no_medium", "last_player_left")


def test_with_five_mediums_a_colour_runs_out_one_sooner():
    text = "A P(pm) P(pl)\nB P(pm) P(pl)\nC P(pm) pp.."
    six, five = (position(text, mode="duo", drawn="p") for _ in range(2))
    for hand in five["hands"].values():
        hand["medium"] -= 1
    usual, variant = table_from(six), table_from(five, {"mediums": 5})
    place(usual, "C2")
    place(variant, "C2")
    assert usual.waiting_for == [1]
    assert ranked(variant) == ([1], "no_medium", "last_player_left")


def test_the_game_ends_when_the_next_player_has_no_small():
    full = "pml. pml. pml. pml."
    table = table_at(f"A {full}\nB {full}\nC {full}\nD pml. pml. pm..", drawn="l", first=1)
    place(table, "D4")
    assert ranked(table) == ([0], "no_small", "turn_order")


def test_a_kingmaker_must_let_the_leader_win():
    table = table_at(KINGMAKER, drawn="l", turn=2)
    assert areas_open(table, 2) == ["D4"]
    refusal = str(table.refusal(2, "place", colour="lemon", area="C4"))
    assert "No kingmaking (R14)" in refusal
    assert "seat 1, who leads" in refusal
    place(table, "D4")
    assert table.result["winners"] == [1]


def test_a_kingmaker_may_still_draw():
    assert areas_open(table_at(KINGMAKER, in_hand=1, turn=2), 2) == ["draw", "D4"]


def test_a_mover_who_can_win_is_no_kingmaker():
    assert areas_open(table_at(KINGMAKER, drawn="l", turn=0), 0) == ["C4", "D4"]


def test_a_mover_who_can_play_on_is_no_kingmaker():
    table = table_at(KINGMAKER.replace("L(ll)", "...."), drawn="l", turn=2)
    assert areas_open(table, 2) == ["C4", "D3", "D4"]


def test_placements_that_all_give_one_winner_are_all_legal():
    table = table_at(KINGMAKER, drawn="l", turn=2)
    table.act(1, "resign")
    assert areas_open(table, 2) == ["C4", "D4"]
    place(table, "D4")
    assert ranked(table) == ([0], "two_larges", "larges")
