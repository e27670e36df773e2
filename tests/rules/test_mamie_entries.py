import pytest

from tests.rules.slates import deliberating, entries, pass_category


def test_answers_are_shown_in_seat_order_from_the_keeper():
    table = deliberating("Mango", "Moth", "Milk", first=1)
    assert entries(table, "id", "text", "authors") == [
        ("r1c1e1", "Moth", [1]),
        ("r1c1e2", "Milk", [2]),
        ("r1c1e3", "Mango", [0]),
    ]


def test_the_same_answers_form_one_entry_and_each_text_is_kept_as_typed():
    table = deliberating("Maps ", "Moth", "the MAP")
    assert entries(table, "text", "authors", "texts")[0] == ("Maps ", [0, 2], ["Maps ", "the MAP"])


def test_an_answer_joins_the_first_entry_whose_first_text_it_matches():
    table = deliberating("Mâche", "Mâché", "Mache", language="fr")
    assert entries(table, "text", "authors") == [("Mâche", [0, 2]), ("Mâché", [1])]


@pytest.mark.parametrize("blank", ["", "  ", "?!", "🙂"])
def test_a_blank_makes_no_entry(blank):
    assert entries(deliberating(blank, "Mango"), "authors") == [[1]]


@pytest.mark.parametrize(
    ("text", "note", "status", "may_appeal"),
    [
        ("Mango", None, "standing", False),
        ("Freddie Mercury", "surname", "standing", False),
        ("Apple", "wrong_letter", "rejected", False),
        ("My bicycle", "form", "rejected", True),
    ],
)
def test_the_server_judges_form(text, note, status, may_appeal):
    table = deliberating(text, "Moth")
    assert entries(table, "note", "status")[0] == (note, status)
    assert ({"type": "appeal", "entry": "r1c1e1"} in table.legal(0)) is may_appeal


@pytest.mark.parametrize(("again", "may_appeal"), [("MAP", False), ("Maps", True)])
def test_a_repeat_is_rejected_and_can_be_appealed_only_if_spelt_differently(again, may_appeal):
    table = deliberating(f"Map|{again}", "Moth|Milk")
    assert entries(table, "note") == [None, None]
    pass_category(table)
    assert entries(table, "note", "status")[0] == ("repeated", "rejected")
    assert ({"type": "appeal", "entry": "r1c2e1"} in table.legal(0)) is may_appeal


def test_the_wrong_letter_comes_before_a_repeat_and_a_repeat_before_form():
    table = deliberating("Apple|Apple", "My car|My car", "|Moth", deliberation="all_at_once")
    assert entries(table, "note") == ["wrong_letter", "form", "wrong_letter", "repeated", None]


def test_the_same_answer_with_another_note_is_another_entry():
    table = deliberating("Map|Map", "|Map")
    pass_category(table)
    assert entries(table, "authors", "note") == [([0], "repeated"), ([1], None)]


@pytest.mark.parametrize(
    ("language", "text", "explanation"),
    [
        ("en", "Apple", "No word begins with M."),
        ("en", "My car", "The first word that counts is “car”, which does not begin with M."),
        ("fr", "Pomme", "Aucun mot ne commence par M."),
        ("de", "Apfel", "No word begins with M."),
        ("en", "Mango", None),
    ],
)
def test_a_note_is_explained_in_the_decks_language_or_in_english(language, text, explanation):
    table = deliberating(text, "Moto", language=language)
    assert entries(table, "explanation")[0] == explanation
