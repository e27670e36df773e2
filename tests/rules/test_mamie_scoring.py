import pytest

from tests.rules.slates import (
    deliberating,
    pass_category,
    pass_round,
    play_round,
    ready,
    slate,
    verdicts,
    vote,
)

EXAMPLE = "MAMIE|MOULE|MAKI|MYCOSE|MASSAGE|MOTO|MITIGÉE"


@pytest.mark.parametrize("deliberation", ["by_category", "all_at_once"])
def test_the_example_slate_of_the_rules_scores_11_and_wins(deliberation):
    table = ready(language="fr", deliberation=deliberation)
    play_round(table, EXAMPLE, "Maman|des moules|Maki||Musique", "||Melon|||moto||Mer")
    (played,) = table.view()["rounds"]
    assert (played["points"], played["winners"]) == ([11, 6, 5], [0])
    assert (played["letter"], played["slates"][0]) == ("M", slate(EXAMPLE))
    assert (table.view()["round_wins"], table.view()["points"]) == ([1, 0, 0], [0, 0, 0])


@pytest.mark.parametrize(
    ("slates", "winners"), [(("Mango", "Moth", ""), [0, 1]), (("", "Apple", ""), [0, 1, 2])]
)
def test_players_who_tie_all_win_the_round_at_zero_points_too(slates, winners):
    assert play_round(ready(), *slates).view()["rounds"][0]["winners"] == winners


def test_a_rejected_entry_takes_nothing_from_a_player_who_wrote_the_same():
    assert play_round(ready(2), "Map|Map", "|Map").view()["rounds"][0]["points"] == [2, 2]


def test_accepted_entries_that_are_the_same_score_as_shared():
    table = deliberating("Map|Maps", "|Maps")
    pass_category(table)
    table.act(0, "appeal", entry="r1c2e1")
    vote(table, "r1c2e1", ayes=[1])
    assert verdicts(pass_round(table), "scoring")[1:] == [("shared",), ("shared",)]
    assert table.view()["rounds"][0]["points"] == [3, 1]


def test_every_verdict_and_every_point_has_a_reason():
    table = deliberating(
        "Mango|Moth|Milk|My car|My dog|Apple|Mango|My cat", "Mango", deliberation="all_at_once"
    )
    for category, accept in ((2, True), (3, False)):
        table.act(1, "challenge", entry=f"r1c{category}e1")
        table.act(0, "defend", entry=f"r1c{category}e1")
        table.act(1, "vote", entry=f"r1c{category}e1", accept=accept)
    for category, accept in ((4, True), (5, False)):
        table.act(0, "appeal", entry=f"r1c{category}e1")
        table.act(1, "vote", entry=f"r1c{category}e1", accept=accept)
    told = pass_round(table).view()["rounds"][0]["verdicts"]
    assert [(each["reason"], each["points"], each["explanation"]) for each in told] == [
        ("unchallenged", 1, "Nobody challenged it. Shared: 1 point each."),
        ("challenge_failed", 2, "Challenged, and accepted by vote. Unique: 2 points."),
        ("challenge_upheld", 0, "Challenged, and rejected by vote. No points."),
        ("appeal_won", 2, "Accepted on appeal. Unique: 2 points."),
        ("appeal_lost", 0, "Rejected on appeal. No points."),
        ("wrong_letter", 0, "No word begins with M. No points."),
        ("repeated", 0, "Already used on this slate. No points."),
        ("form", 0, "The first word that counts is “cat”, which does not begin with M. No points."),
    ]


def test_a_french_deck_gives_its_reasons_in_french():
    table = play_round(ready(2, language="fr"), "Yves Montand", "")
    assert verdicts(table, "explanation") == [
        ("Le nom de famille porte la lettre. Unique : 2 points.",)
    ]
