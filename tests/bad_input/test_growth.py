"""Nothing that can be done again and again lets a match grow without end."""

from contextlib import closing
from itertools import count, islice, repeat

import pytest

from service.games.mamie.revisions import MAX_CHARACTERS, MAX_REVISIONS
from service.hints.service import ON_ONE_POSITION
from service.matches.engine.commands import MAX_ADVANCE_SECONDS
from service.matches.engine.referee import MAX_ADMIN_COMMANDS
from tests.bad_input.wire import Hammer
from tests.support.client import ok, refusal
from tests.support.word_tables import hand_in, writing

LIMIT = (409, "limit_reached")


@pytest.fixture
def hammer(capped):
    with closing(Hammer(capped)) as connection:
        yield connection


def acted_until_refused(hammer, match, seat, actions):
    tries = islice(actions, 2 * MAX_REVISIONS)
    return hammer.until_refused(f"{match.path}/actions", tries, match.tokens[seat])


def test_drafts_run_out_and_the_last_one_stands(capped, hammer):
    match = writing(capped)
    drafts = ({"type": "write", "answers": {"1": f"M{n}"}} for n in count(1))
    assert acted_until_refused(hammer, match, 0, drafts) == (MAX_REVISIONS, "limit_reached")
    assert match.act(0, "lock")["state"]["slate"][0] == f"M{MAX_REVISIONS}"
    assert match.act(1, "write", answers={"1": "Mine"})["state"]["slate"][0] == "Mine"


def test_long_drafts_run_out_sooner(capped, hammer):
    drafts = ({"type": "write", "answers": [f"{n:M>200}"] * 8} for n in count())
    taken = MAX_CHARACTERS // (200 * 8)
    assert acted_until_refused(hammer, writing(capped), 0, drafts) == (taken, "limit_reached")


def test_defences_run_out_and_the_vote_goes_on(capped, hammer):
    match = writing(capped)
    hand_in(match, {0: ["Maki"], 1: [], 2: []})
    match.act(1, "challenge", entry="r1c1e1")
    defences = ({"type": "defend", "entry": "r1c1e1", "text": f"{n:.>500}"} for n in count())
    rewritten = (MAX_CHARACTERS - len("Maki")) // 500
    assert acted_until_refused(hammer, match, 0, defences) == (1 + rewritten, "limit_reached")
    match.act(2, "vote", entry="r1c1e1", accept=True)
    assert "ballot_cast" in match.types()


def test_hints_on_one_position_run_out(capped, hammer):
    match = capped.create(options={"hints": True})
    asked = hammer.until_refused(f"{match.path}/hints", repeat({}, 100), match.tokens[0])
    assert asked == (ON_ONE_POSITION, "rate_limited")


def test_joins_tokens_hints_and_the_clock_share_an_allowance_and_play_goes_on(capped, hammer):
    seats = [{"name": "Ada"}, {"open": True}, {"open": True}]
    match = capped.create(seats=seats, sandbox={"clock": "manual"})
    join = {"code": match.created["join_code"], "name": "Bo"}
    for _ in range(10):
        ok(capped.post("/v1/joins", join), 201)
        ok(capped.post(f"{match.path}/seats/1/token"))
        ok(capped.delete(f"{match.path}/seats/1"), 204)
    leaps = repeat({"advance": MAX_ADVANCE_SECONDS}, MAX_ADMIN_COMMANDS)
    leapt = hammer.until_refused(f"{match.path}/clock", leaps, capped.token)
    assert leapt == (MAX_ADMIN_COMMANDS - 20, "limit_reached")
    assert refusal(capped.post("/v1/joins", join)) == LIMIT
    assert refusal(capped.post(f"{match.path}/seats/0/token")) == LIMIT

    ok(capped.post(f"{match.path}/start", {"bots": "easy"}))
    assert refusal(capped.post(f"{match.path}/hints", seat=0)) == LIMIT
    version = ok(match.send(0, match.view(0)["legal_actions"][0]))["version"]
    assert len(match.events()) == version


def test_what_has_no_allowance_adds_nothing_when_it_is_repeated(capped):
    lobby, game = capped.create(seats=[{"name": "Ada"}, {"open": True}]), writing(capped)
    hand_in(game, {0: ["Maki"], 1: ["Moule"], 2: []})
    ended = capped.create(sandbox={"clock": "manual"})
    ok(capped.post(f"{ended.path}/abort"))
    for match, again in [
        (lobby, lambda: capped.delete(f"{lobby.path}/seats/1")),
        (lobby, lambda: capped.delete(f"{lobby.path}/seats/0/player")),
        (lobby, lambda: capped.post(f"{lobby.path}/tickets")),
        (game, lambda: game.send(0, {"type": "pass"})),
        (game, lambda: game.send(0, {"type": "resign"})),
        (ended, lambda: capped.post(f"{ended.path}/clock", {"advance": 1})),
        (ended, lambda: capped.post(f"{ended.path}/rematch")),
    ]:
        assert again().ok
        version = match.view()["version"]
        again()
        assert match.view()["version"] == version
