"""Seeds, exports and replays."""

import hashlib
import json
import random

from service.exports.verification import read_export, verify
from tests.support.client import MAMIE, ok, refusal, wrong_fields


def verified(match):
    export = match.export()
    verify(read_export(json.dumps(export).encode()))
    return export


def test_the_seed_at_the_end_has_the_hash_that_was_published_at_the_start(api):
    match = api.create()
    assert match.created["seed"] is None
    assert refusal(api.get(f"{match.path}/export")) == (409, "match_not_over")
    seed = match.play_out(random.Random(2).choice)["seed"]
    published = {match.created["seed_hash"], match.events()[0]["seed_hash"]}
    assert published == {hashlib.sha256(seed.encode()).hexdigest()}
    assert verified(match)["seed"] == seed


def test_a_match_with_a_lobby_timeouts_and_chores_verifies(app):
    seats = [{"open": True}, {"name": "Ada"}, {"bot": "easy"}, {"open": True}]
    match = app.create(MAMIE, seats, options={"rounds": 1}, sandbox={"clock": "manual"})
    for name in ("Bo", "Cy"):
        ok(app.post("/v1/joins", {"code": match.created["join_code"], "name": name}), 201)
        if name == "Bo":
            ok(app.delete(f"{match.path}/seats/0"), 204)
    ok(app.post(f"{match.path}/start"))
    ok(app.post(f"{match.path}/seats/0/token"))
    match.advance(30)
    match.act(1, "write", answers={"1": "Something"})
    while match.advance(100)["status"] not in ("finished", "aborted"):
        match.until(lambda view: view["status"] != "resolving")
    ok(app.delete(f"{match.path}/seats/0/player"), 204)
    ok(app.post(f"{match.path}/rematch"), 201)
    done = {step["command"]["type"] for step in verified(match)["steps"][1:]}
    assert done >= {"join", "vacate", "start", "reissue", "advance", "expire", "erase", "rematch"}


def test_a_past_view_is_the_view_that_the_caller_had_then(api):
    match = api.create(MAMIE, options={"rounds": 1}, sandbox={"clock": "manual", "letters": "M"})
    match.act(0, "start_round")
    seen = [match.act(0, "write", answers={"1": "Mango"}), match.view(1)]
    while view := match.step():
        seen.append(view)
    for view in seen:
        assert match.view(view["you"], at=view["version"]) == view
    assert wrong_fields(api.get(f"{match.path}?at=1000")) == ["at"]
