import pytest

from tests.rules.slates import GAME, deck, play_round, ready, start
from tests.support.engine import Table, bad_setup


def table_with(options=None, sandbox=None, seats=2, cards=12, **rest):
    return Table(GAME, seats, options, sandbox, deck=deck(cards=cards), **rest)


def play_through_a_final(table):
    """Blank slates tie every round."""
    for _ in range(table.setup.options.rounds):
        play_round(table, "", "")
    table.resolve()
    return play_round(table, "", "").view()["rounds"]


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ({"seats": 1}, "seats"),
        ({"seats": 13}, "seats"),
        ({"bots": (1,)}, "seats"),
        ({"options": {"first": 2}}, "options.first"),
        ({"cards": 5}, "options.rounds"),
        ({"options": {"avoid_cards": [13]}}, "options.avoid_cards"),
        ({"options": {"avoid_cards": [1, 2, 3, 4, 5, 6, 7]}}, "options.avoid_cards"),
        ({"sandbox": {"letters": ["MA"]}}, "sandbox.letters"),
        ({"sandbox": {"letters": "M?"}}, "sandbox.letters"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused_by_name(setup, field):
    assert bad_setup(table_with, **setup).field == field


def test_no_card_comes_twice_though_a_letter_may():
    rounds = play_through_a_final(table_with(cards=6))
    assert sorted(played["card"] for played in rounds) == [1, 2, 3, 4, 5, 6]
    assert {played["letter"] for played in rounds} == {"B", "M"}
    assert all(played["categories"][0] == f"Card {played['card']}, line 1" for played in rounds)


def test_avoided_cards_are_never_dealt():
    rounds = play_through_a_final(table_with({"avoid_cards": [2, 4, 6, 8, 10, 12, 12]}))
    assert sorted(played["card"] for played in rounds) == [1, 3, 5, 7, 9, 11]


def test_a_sandbox_scripts_the_first_rounds_and_then_the_deck_takes_over():
    card = list("abcdefgh")
    table = table_with({"rounds": 1}, {"letters": ["z"], "cards": [card]}, cards=1)
    scripted, dealt = play_through_a_final(table)
    assert (scripted["letter"], scripted["card"], scripted["categories"]) == ("Z", None, card)
    assert (dealt["letter"] in "BM", dealt["card"]) == (True, 1)


@pytest.mark.parametrize("letters", ["e\u0301", ["e\u0301"], "É"])
def test_a_scripted_letter_may_be_typed_in_any_form(letters):
    assert start(table_with(sandbox={"letters": letters})).view()["letter"] == "É"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_built_in_deck_is_enough_for_the_longest_match(language):
    view = start(Table(GAME, 12, {"deck": language, "rounds": 10})).view()
    assert (view["language"], len(view["categories"])) == (language, 8)


def test_any_seat_may_be_the_first_keeper_by_chance():
    tables = (table_with({"first": "random"}, seats=3, seed=str(seed)) for seed in range(20))
    assert {table.view()["keeper"] for table in tables} == {0, 1, 2}


def test_the_next_seat_keeps_first_in_a_rematch():
    table = ready(first=2)
    assert GAME.rotate(table.setup.options, table.state).first == 0


@pytest.mark.parametrize(("kept", "first"), [([1, 2, 3], 1), ([0, 3], 1), ([0, 1], 0)])
def test_the_first_keeper_or_the_next_present_stays_first_at_a_smaller_table(kept, first):
    assert GAME.reseat(ready(4, first=2).setup.options, kept).first == first
