import pytest

from tests.support.client import MAMIE, ok, refusal
from tests.support.word_tables import hand_in, pass_through, word_table, writing

EXAMPLE = ["MAMIE", "MOULE", "MAKI", "MYCOSE", "MASSAGE", "MOTO", "MITIGÉE"]


def test_the_example_slate_of_the_rules_scores_11(api):
    match = writing(api, deck="fr")
    hand_in(match, {0: EXAMPLE, 1: ["Mamie", "Moules"], 2: [None, None, "maki"]})
    view = pass_through(match)
    assert view["state"]["rounds"][0]["points"] == [11, 2, 1]
    assert view["result"]["winners"] == [0]
    assert all(verdict["explanation"] for verdict in view["state"]["rounds"][0]["verdicts"])


def test_a_tie_goes_to_a_final_and_then_to_the_vote_on_creativity(api):
    match = writing(api)
    hand_in(match, {0: ["Mango"], 1: ["Melon"], 2: []})
    assert pass_through(match)["status"] == "resolving"
    final = match.until(lambda view: view["state"]["final"])
    match.act(final["state"]["keeper"], "start_round")
    assert refusal(match.send(2, {"type": "lock"}))[0] == 409
    hand_in(match, {0: ["Mint"], 1: ["Maple"]})
    pass_through(match)
    match.until(lambda view: view["state"]["phase"] == "creativity")
    assert match.act(2, "vote_creative", seat=1)["status"] == "resolving"
    result = match.until_status("finished")["result"]
    assert (result["winners"], result["reason"]) == ([1], "creativity")


def test_a_challenge_waits_for_the_defence_and_then_rejects(api):
    match = writing(api)
    hand_in(match, {0: ["Mango"], 1: ["Melon"], 2: []})
    match.act(1, "challenge", entry="r1c1e1", text="Not a category 1")
    match.act(1, "vote", entry="r1c1e1", accept=False)
    view = match.act(2, "vote", entry="r1c1e1", accept=False)
    assert view["state"]["votes"][0]["deadline"] == view["deadline"]
    view = match.act(0, "defend", entry="r1c1e1", text="It is!")
    assert view["state"]["entries"][0]["status"] == "rejected"


def test_the_timer_of_a_round_that_ended_early_never_touches_the_next(api):
    match = writing(api, rounds=2, ready_seconds=1000)
    match.advance(100)
    hand_in(match, {0: [], 1: [], 2: []})
    pass_through(match)
    started = match.act(1, "start_round")
    view = match.advance(119)
    assert (view["state"]["round"], view["state"]["phase"]) == (2, "inspiration")
    assert view["deadline"] == started["deadline"]


def test_a_timer_that_follows_another_counts_from_when_that_was_due(api):
    match = word_table(api)
    assert match.advance(30 + 119)["state"]["phase"] == "inspiration"
    assert match.advance(1)["state"]["phase"] != "inspiration"


def test_a_late_action_is_stale_and_never_lands_on_the_next_round(api):
    match = writing(api, rounds=2)
    (lock, _) = match.view(0)["legal_actions"]
    hand_in(match, {0: [], 1: [], 2: []})
    pass_through(match)
    match.act(1, "start_round")
    assert refusal(match.send(0, lock)) == (409, "stale_action")


def test_two_silent_rounds_abort_the_match(api):
    view = word_table(api, rounds=5).advance(24 * 3600)
    assert (view["status"], view["abort_reason"], view["result"]) == ("aborted", "abandoned", None)
    assert len(view["state"]["rounds"]) == 2


def test_the_table_stops_waiting_for_a_player_who_resigns_in_an_open_vote(api):
    match = writing(api)
    hand_in(match, {0: ["Mango"], 1: ["Melon"], 2: []})
    match.act(1, "challenge", entry="r1c1e1")
    match.act(1, "vote", entry="r1c1e1", accept=True)
    view = match.act(2, "resign")
    assert (view["state"]["votes"], view["legal_actions"]) == ([], [])
    assert 2 not in view["waiting_for"]


@pytest.mark.parametrize(
    ("deck", "deliberation"), [("en", "by_category"), ("fr", "all_at_once")], ids=str
)
def test_one_person_plays_with_bots_who_never_keep_the_table_waiting(api, deck, deliberation):
    seats = [{"name": "Ada"}, {"bot": "easy"}, {"bot": "hard"}]
    options = {"deck": deck, "deliberation": deliberation, "rounds": 2}
    match = api.create(MAMIE, seats, options=options, sandbox={"clock": "manual"})
    view = match.until(lambda view: view["waiting_for"] == [0], seat=0)
    while view["status"] != "finished":
        ok(match.send(0, view["legal_actions"][0]))
        view = match.until(lambda view: view["waiting_for"] == [0] or view["result"], seat=0)
    assert view["state"]["rounds"][0]["points"][2] > 0
    assert "deadline_passed" not in match.types()
