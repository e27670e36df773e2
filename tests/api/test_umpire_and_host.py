"""The word game's umpire (R15) and host controls (R19), through the API."""

from tests.support.client import MAMIE, ok, refusal, wrong_fields
from tests.support.receiver import Receiver
from tests.support.word_tables import hand_in, pass_through, word_table, writing

ENTRY = "r1c1e2"


def challenged(client, **options):
    match = writing(client, 2, **options)
    hand_in(match, {0: ["Mango"], 1: ["Moth"]})
    match.act(0, "challenge", entry=ENTRY, text="No fruit")
    return match


def birds(client, answer, **options):
    """A table of two with the server as umpire, at which seat 1's bird has been challenged."""
    card = ["A bird", *(f"Category {number}" for number in range(2, 9))]
    sandbox = {"clock": "manual", "letters": "C", "cards": [card]}
    options = {"rounds": 1, "umpire": "server", **options}
    match = client.create(MAMIE, 2, options=options, sandbox=sandbox)
    match.act(0, "start_round")
    hand_in(match, {0: ["Crow"], 1: [answer]})
    match.act(0, "challenge", entry=ENTRY)
    return match


def closed_vote(match):
    view = match.until(lambda view: not view["state"]["votes"])
    shown = view["state"]["entries"] or view["state"]["rounds"][0]["verdicts"]
    return shown[1]["closed_votes"][0]


def test_an_app_is_asked_for_its_ruling_and_the_export_replays_it(app):
    with Receiver() as receiver:
        receiver.subscribe(app, "ruling_wanted")
        match = challenged(app, umpire="app")
        wanted = receiver.messages(1)[0]["data"]
    (vote,) = match.view()["state"]["votes"]
    assert (wanted["match_id"], wanted["entry"]) == (match.id, ENTRY)
    assert (wanted["vote"], wanted["deadline"]) == (vote["id"], vote["deadline"])

    rulings, ruling = f"{match.path}/rulings", {"entry": ENTRY, "accept": False, "text": "Insect"}
    assert refusal(app.post(rulings, ruling, token=match.tokens[0])) == (403, "forbidden")
    assert wrong_fields(app.post(rulings, {"entry": ENTRY})) == ["accept"]
    assert refusal(app.post(rulings, ruling | {"entry": "r1c1e1"})) == (409, "illegal_action")
    assert ok(app.post(rulings, ruling))["state"]["entries"][1]["status"] == "voting"
    assert (vote["umpire_objects"], match.view()["state"]["votes"][0]["umpire_objects"]) == (
        False,
        True,
    )
    assert "The umpire is against it" in " ".join(app.get(f"{match.path}?format=text").text.split())
    match.act(1, "defend", entry=ENTRY)
    assert closed_vote(match)["umpire_text"] == "Insect"
    assert refusal(app.post(rulings, ruling)) == (409, "stale_action")
    assert pass_through(match)["result"]["winners"] == [0]
    assert "rule" in [step["command"]["type"] for step in match.verified()["steps"][1:]]


def test_an_app_cannot_rule_where_it_is_not_the_umpire(app):
    match = challenged(app)
    answer = app.post(f"{match.path}/rulings", {"entry": ENTRY, "accept": False})
    assert refusal(answer) == (409, "illegal_action")


def test_the_server_lets_an_honest_answer_stand_against_its_only_judge(app):
    match = birds(app, "Crane")
    assert (closed_vote(match)["umpire"], closed_vote(match)["accepted"]) == ("server", True)


def test_the_server_strikes_a_cheat_once_its_author_has_insisted(app):
    match = birds(app, "Camel")
    match.act(1, "defend", entry=ENTRY, text="A camel is a bird")
    assert closed_vote(match)["accepted"] is False
    pass_through(match)
    assert match.verified()["result"]["winners"] == [0]


def test_the_server_strikes_a_cheat_at_the_deadline_however_soon_that_comes(app):
    match = birds(app, "Camel")
    match.advance(31)
    assert closed_vote(match)["accepted"] is False


def test_hidden_text_is_kept_out_of_closed_votes(app):
    match = challenged(app, umpire="app")
    match.act(1, "defend", entry=ENTRY, text="Rude words")
    ok(app.post(f"{match.path}/rulings", {"entry": ENTRY, "accept": True, "text": "Moth will do"}))
    pass_through(match)
    ok(app.patch(f"{match.path}/seats/1", {"hidden": True}))
    for seen in (match.view(0), match.events(0)):
        assert "No fruit" in str(seen)
        assert "Rude" not in str(seen) and "Moth" not in str(seen)


def test_the_host_removes_a_silent_seat_while_three_are_playing(app):
    match = writing(app, 3, host_controls=True)
    host, other = (app.bearing(token) for token in match.tokens[:2])
    assert match.view(1)["host"] == 0
    hand_in(match, {0: ["Mango"], 1: ["Moth"]})
    assert refusal(other.delete(f"{match.path}/seats/2")) == (403, "forbidden")
    for _ in range(2):
        ok(host.delete(f"{match.path}/seats/2"), 204)
    view = match.view(2)
    assert (view["seats"][2]["resigned"], view["state"]["phase"]) == (True, "deliberation")
    assert match.types().count("seat_dismissed") == 1
    assert refusal(host.delete(f"{match.path}/seats/1")) == (409, "illegal_action")

    assert refusal(other.post(f"{match.path}/abort")) == (403, "forbidden")
    assert ok(host.post(f"{match.path}/abort"))["abort_reason"] == "by_host"
    assert match.verified()["status"] == "aborted"


def test_the_controls_pass_on_when_the_host_resigns(app):
    match = writing(app, 4, host_controls=True)
    assert match.act(0, "resign")["host"] == 1
    assert refusal(app.delete(f"{match.path}/seats/2", token=match.tokens[0])) == (403, "forbidden")
    ok(app.delete(f"{match.path}/seats/2", token=match.tokens[1]), 204)


def test_without_the_option_the_host_has_no_controls(app):
    match = writing(app, 3)
    host = app.bearing(match.tokens[0])
    assert match.view(0)["host"] is None
    assert refusal(host.delete(f"{match.path}/seats/2")) == (409, "match_started")
    assert refusal(host.post(f"{match.path}/abort")) == (403, "forbidden")


def test_a_no_show_forfeits_by_the_clock_alone(app):
    match = writing(app, 2, rounds=5, forfeit_after=1)
    result = match.advance(120)["result"]
    assert (result["winners"], result["reason"]) == ([0], "resignation")
    assert match.verified()["seats"][1]["resigned"]


def test_a_new_match_has_the_latest_revision_unless_it_asks_for_the_first(app):
    assert word_table(app).view()["options"]["rules_revision"] == 2
    match = writing(app, 2, rules_revision=1)
    assert hand_in(match, {0: ["Map"], 1: ["Maps"]})["state"]["rounds"][0]["points"] == [1, 1]
