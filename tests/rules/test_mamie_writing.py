import msgspec
import pytest

from tests.rules.slates import entries, legal_types, play_round, ready, slate, start, writing


def test_the_keeper_alone_starts_the_round():
    table = ready(first=1)
    assert (table.waiting_for, table.legal(0)) == ([1], [])
    assert table.legal(1) == [{"type": "start_round", "round": 1}]
    assert table.refusal(0, "start_round").code == "not_your_turn"
    view = start(table).view()
    assert (view["phase"], view["letter"], len(view["categories"])) == ("inspiration", "M", 8)


def test_the_keeper_moves_up_one_seat_each_round_the_final_included():
    table = ready(first=1, rounds=3)
    for _ in range(3):
        play_round(table, "Mango", "", "Moth")
    table.resolve()
    assert [event["keeper"] for event in table.told(type="round_opened")] == [1, 2, 0, 1]


def test_a_list_replaces_the_slate_and_numbers_change_part_of_it():
    table = writing()
    table.act(0, "write", answers=slate("Mango|Moth|Milk"))
    table.act(0, "write", answers={"2": "", "3": None, "8": " Mud "})
    assert table.view(0)["slate"] == slate("Mango||||||| Mud ")
    table.act(0, "write", answers=slate("|Map"))
    assert table.view(0)["slate"] == slate("|Map")


def test_the_listed_write_is_the_slate_as_it_stands():
    table = writing()
    table.act(0, "write", answers={"1": "Mango"})
    assert {"type": "write", "answers": slate("Mango"), "round": 1} in table.legal(0)


@pytest.mark.parametrize(
    "answers", [["Mango"], [None] * 9, {"0": "Mango"}, {"9": "M"}, {"1": "M" * 201}, {"1": "M\0"}]
)
def test_a_slate_has_eight_short_answers(answers):
    with pytest.raises(msgspec.ValidationError):
        writing().act(0, "write", answers=answers)


def test_a_locked_slate_cannot_be_changed():
    table = writing()
    table.act(0, "lock")
    assert (table.waiting_for, table.view()["locked"], legal_types(table, 0)) == (
        [1, 2],
        [0],
        set(),
    )
    assert "locked" in str(table.refusal(0, "write", answers={"1": "Mango"}))


def test_writing_ends_early_once_every_slate_is_locked():
    table = writing(2)
    table.act(0, "write", answers={"1": "Mango"})
    table.act(0, "lock")
    assert table.view()["phase"] == "inspiration"
    table.act(1, "lock")
    assert (table.view()["phase"], entries(table, "text")) == ("deliberation", ["Mango"])


def test_a_delayed_draft_cannot_replace_a_newer_one():
    table = writing()
    table.act(0, "write", answers=slate("Mango"), sequence=5)
    refusal = table.refusal(0, "write", answers=slate("Man"), sequence=4)
    assert (refusal.code, "above 5" in str(refusal)) == ("stale_action", True)
    assert (table.view(0)["slate"], table.view(0)["sequence"]) == (slate("Mango"), 5)


def test_sequences_are_compared_category_by_category():
    table = writing()
    table.act(0, "write", answers={"1": "Mango"}, sequence=5)
    table.act(0, "write", answers={"1": "Man", "2": "Moth"}, sequence=4)
    assert table.view(0)["slate"] == slate("Mango|Moth")
    assert table.told(0)[-1]["answers"] == {"2": "Moth"}


def test_a_draft_sent_twice_is_not_late():
    table = writing()
    for _ in range(2):
        table.act(0, "write", answers=slate("Mango"), sequence=0)
    assert table.view(0)["slate"] == slate("Mango")


def test_another_draft_under_a_used_sequence_is_refused_not_dropped():
    table = writing()
    table.act(0, "write", answers=slate("Mango"), sequence=1)
    assert table.refusal(0, "write", answers=slate("Moth"), sequence=1).code == "stale_action"


def test_each_round_starts_with_a_clean_slate_and_sequence():
    table = writing(2)
    table.act(0, "write", answers={"1": "Apple"}, sequence=9)
    table.expire()
    assert (start(table).view(0)["slate"], table.view(0)["sequence"]) == (slate(""), None)
    table.act(0, "write", answers={"1": "Moth"}, sequence=1)
    assert table.view(0)["slate"] == slate("Moth")


def test_with_people_start_the_next_person_starts_a_round_that_a_bot_keeps():
    assert ready(4, bots=(0, 1)).waiting_for == [0]
    table = ready(4, bots=(0, 1), people_start=True)
    assert (table.view()["keeper"], table.waiting_for) == (0, [2])
    assert "first person after the keeper, seat 2" in str(table.refusal(0, "start_round"))
    table.act(2, "resign")
    assert table.waiting_for == [3]
    table.act(3, "resign")
    assert table.waiting_for == [0]
