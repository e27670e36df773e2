"""An ending explains itself, before and after it comes."""

import pytest

from service.exports.verification import Differs, read_export, verify
from service.games.sealed import encode
from tests.rules.boards import position
from tests.support.client import MAMIE, ok

NO_PINK_MEDIUM = "A P(pm) P(pl) pp.. ....\nB P(pm) P(pl) .... ....\nC P(pm) P(pl) .... ...."
MINT_ON_THE_BRINK = "A MINT M(mm) M(mm)\nB M(mp) M(ml) mm..\nC p..."
LEMON_ON_THE_BRINK = "A LEMON L(ll) L(ll)\nB L(lp) L(lm) ll..\nC p..."
CLOCK = {"clock": "manual"}


def at(api, text, mode, drawn):
    start = position(text, mode, drawn)
    return api.create(seats=2 if mode == "duo" else 3, sandbox={"position": start})


@pytest.mark.parametrize(
    ("text", "mode", "drawn", "gone", "area", "told", "winner", "caption"),
    [
        (NO_PINK_MEDIUM, "duo", "p", None, "A3", ("no_medium", "pink", "playing", "A3"), 1,
         "A3 had to grow, and pink had no medium left."),
        (MINT_ON_THE_BRINK, "yami", "m", None, "B3", ("two_larges", "mint", "playing", None), 1,
         "with two larges."),
        (LEMON_ON_THE_BRINK, "duo", "l", None, "B3", ("two_larges", "lemon", "neutral", None), 0,
         "Two larges grew for lemon, but it is neutral."),
        (MINT_ON_THE_BRINK, "yami", "m", 1, "B3", ("two_larges", "mint", "resigned", None), 0,
         "Two larges grew for mint, but its player had left."),
    ],
)  # fmt: skip
def test_the_view_foretells_an_ending_and_the_result_names_its_cause(
    api, text, mode, drawn, gone, area, told, winner, caption
):
    match = at(api, text, mode, drawn)
    if gone:
        match.act(gone, "resign")
    view, action = match.view(0), {"type": "place", "colour": told[1], "area": area}
    assert view["ending_actions"] == [{"action": action, "reason": told[0], "winners": [winner]}]
    assert action in view["legal_actions"]
    assert match.view()["ending_actions"] == match.view(1)["ending_actions"] == []
    ok(match.send(0, action))
    result = match.until_status("finished")["result"]
    assert tuple(result[name] for name in ("reason", "colour", "colour_status", "area")) == told
    assert result["winners"] == [winner]
    assert match.events()[-1]["result"] == match.verified()["result"] == result
    assert caption in " ".join(api.get(match.path, params={"format": "text"}).text.split())


def test_a_seat_that_is_out_says_why(app):
    options = {"turn_seconds": 10, "on_timeout": "forfeit"}
    match = app.create(seats=3, options=options, sandbox=CLOCK)
    match.act(2, "resign")
    view = match.advance(10)
    assert [seat["out"] for seat in view["seats"]] == ["timeout", None, "resigned"]
    assert (view["result"]["reason"], view["result"]["colour"]) == ("timeout", None)
    export = match.verified()
    export["seats"][0]["out"] = "resigned"
    with pytest.raises(Differs, match="seats"):
        verify(read_export(encode(export)))


def test_a_seat_that_the_host_removes_says_so(app):
    match = app.create(MAMIE, 3, options={"host_controls": True})
    assert app.delete(f"{match.path}/seats/2", token=match.tokens[0]).ok
    assert [seat["out"] for seat in match.view()["seats"]] == [None, None, "removed"]
