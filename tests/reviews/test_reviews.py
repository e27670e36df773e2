"""Reviews, through the API and a real worker."""

from random import Random
from xml.etree import ElementTree

import pytest

from service.games.pictures.terminal import COLUMNS
from tests.rules.boards import position
from tests.support.client import MAMIE, ok, refusal
from tests.support.reviews import review_of

BRINK = "A PINK P(pp) P(pp)\nB P(pl) P(pl) pp.. ....\nC MINT M(mm) M(mm)\nD M(ml) M(ml) mm.. ...."
CLOCK = {"clock": "manual"}


def thrown_away(api, names=("Ada", "Bo")):
    """Pink could win on B3, and plays elsewhere. Mint then draws its own colour, and wins."""
    sandbox = {"position": position(BRINK, "duo", "p"), "draws": ["mint"]}
    match = api.create(seats=[{"name": name} for name in names], sandbox=sandbox)
    match.act(0, "place", colour="pink", area="B4")
    match.act(1, "draw")
    match.act(1, "place", colour="mint", area="D3")
    return match


def test_a_review_tells_a_blunder_from_the_luck_that_followed(api):
    match = thrown_away(api)
    review = review_of(match)
    blunder, draw, win = review["steps"]
    assert blunder["best"] == {"type": "place", "colour": "pink", "area": "B3"}
    assert (blunder["verdict"], blunder["missed_win"]) == ("blunder", True)
    assert blunder["loss"] == pytest.approx(1 - blunder["win_chances"][0], abs=1e-3)
    assert (draw["verdict"], draw["loss"], draw["win_chances"]) == ("forced", 0, [0, 1])
    assert draw["luck"] == [-blunder["win_chances"][0], blunder["win_chances"][0]]
    assert (win["verdict"], win["version"]) == ("best", match.view()["version"])
    assert review["win_chances_at_start"] == [1, 0]
    assert review["turning_points"] == [blunder["version"], draw["version"]]
    assert [seat["drift"] for seat in review["seats"]] == [0, 0]
    assert review["seats"][0]["accuracy"] < review["seats"][1]["accuracy"] == 1


@pytest.mark.parametrize("mode", ["duo", "yami", "yume"])
def test_a_whole_match_has_a_step_for_each_action_and_the_same_review_every_time(api, mode):
    seats = [{"name": "Ada"}, *[{"bot": "easy"}] * (1 if mode == "duo" else 2)]
    matches = [api.create(seats=seats, options={"mode": mode}, sandbox={"seed": "s"}) for _ in "ab"]
    for match in matches:
        match.play_out(Random(1).choice)
    review = review_of(matches[0])
    assert review == review_of(matches[1])
    assert review == ok(api.post(f"{match.path}/review", token=match.tokens[0]), 202)
    assert [(s["version"], s["seat"], s["action"]) for s in review["steps"]] == [
        (step["events"][-1]["id"], step["command"]["seat"], step["command"]["action"])
        for step in match.export()["steps"][1:]
        if step["command"]["type"] == "act"
    ]
    assert review["steps"][-1]["win_chances"].index(1) in match.view()["result"]["winners"]
    for form in ("text", "svg"):
        shown = api.get(f"{match.path}/review", token=match.tokens[0], params={"format": form})
        assert f"{review['seats'][0]['accuracy']:.0%}" in shown.text


def test_a_stand_ins_moves_are_no_part_of_a_persons_accuracy(app):
    match = app.create(options={"turn_seconds": 10}, sandbox=CLOCK)
    match.advance(10)
    match.until(lambda view: view["waiting_for"] == [1])
    match.act(1, "resign")
    review = review_of(match)
    assert {step["by_bot"] for step in review["steps"] if step["seat"] == 0} == {True}
    assert [seat["accuracy"] for seat in review["seats"]] == [None, None]
    assert review["steps"][-1]["action"] == {"type": "resign"}


def test_a_forfeit_is_a_loss_with_no_step_and_an_abort_leaves_the_chances_as_they_were(app):
    late = app.create(options={"turn_seconds": 10, "on_timeout": "forfeit"}, sandbox=CLOCK)
    late.advance(10)
    review = review_of(late)
    assert review["steps"] == []
    assert review["seats"][0]["loss"] == review["win_chances_at_start"][0]
    assert app.get(f"{late.path}/review", params={"format": "svg"}).ok

    aborted = app.create(seats=3, options={"mode": "yami"})
    aborted.act(0, "draw")
    aborted.act(2, "resign")
    ok(app.post(f"{aborted.path}/abort"))
    chances = review_of(aborted)["steps"][-1]["win_chances"]
    assert [0 < chance < 1 for chance in chances] == [True, True, False]


def test_what_cannot_be_reviewed_is_refused_with_the_reason(app):
    def answers(match, **more):
        path = f"{match.path}/review"
        return {refusal(app.get(path, **more)), refusal(app.post(path, **more))}

    match, words = app.create(), app.create(MAMIE)
    lobby = app.create(seats=[{"name": "Ada"}, {"open": True}])
    assert answers(match) == {(409, "match_not_over")}
    for each in (match, words, lobby):
        ok(app.post(f"{each.path}/abort"))
    assert answers(words) == answers(lobby) == {(409, "no_review")}
    assert answers(match, token=None) == {(401, "unauthorized")}
    assert refusal(app.get(f"{match.path}/review")) == (404, "not_found")


def test_names_stay_text_in_both_pictures(api):
    match = thrown_away(api, ["<script>&" + "x" * 90, "\u202eBo"])
    review_of(match)

    def picture(media):
        return api.get(f"{match.path}/review", token=match.tokens[0], headers={"Accept": media})

    text, graph = picture("text/plain").text, picture("image/svg+xml")
    assert max(map(len, text.splitlines())) <= COLUMNS
    assert "\u202e" not in text + graph.text
    assert "pink on B4" in text
    assert "blunder, missed a win" in text
    root = ElementTree.fromstring(graph.text)
    assert "<script>&" in "".join(root.itertext())
    assert not any(element.tag.endswith("script") for element in root.iter())
    assert "sandbox" in graph.headers["Content-Security-Policy"]
