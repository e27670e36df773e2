"""Cases that game servers get wrong, each over two API processes."""

import uuid
from functools import partial

from tests.support.client import at_once, ok, people, refusal
from tests.support.word_tables import slate, writing

WORDS = [
    "Mango",
    "Melon",
    "Mint",
    "Maple",
    "Moose",
    "Mouse",
    "Mule",
    "Moth",
    "Mole",
    "Milk",
    "Muffin",
    "Mustard",
]


def test_twelve_slates_and_then_eleven_ballots_at_one_instant_all_land(api, other_api):
    match = writing(api, seats=12)
    sides = [match, match.via(other_api)] * 6

    def everybody(seats, type, fields):
        return at_once([partial(sides[seat].act, seat, type, **fields(seat)) for seat in seats])

    saved = everybody(range(12), "write", lambda seat: {"answers": slate(WORDS[seat])})
    assert len({view["version"] for view in saved}) == 12
    everybody(range(12), "lock", lambda seat: {})
    assert [entry["text"] for entry in match.view()["state"]["entries"]] == WORDS

    match.act(1, "challenge", entry="r1c1e1")
    match.act(0, "defend", entry="r1c1e1", text="")
    everybody(range(1, 12), "vote", lambda seat: {"entry": "r1c1e1", "accept": seat < 4})
    (closed,) = (event for event in match.events() if event["type"] == "vote_closed")
    assert (closed["ayes"], closed["noes"]) == ([1, 2, 3], list(range(4, 12)))


def test_of_two_placements_for_one_turn_one_lands(api, other_api):
    for _ in range(5):
        match = api.create()
        place = [{"type": "place", "colour": "pink", "area": area} for area in ("A1", "B1")]
        sends = [partial(match.send, 0, place[0]), partial(match.via(other_api).send, 0, place[1])]
        landed, refused = sorted(at_once(sends), key=lambda answer: answer.status_code)
        assert refusal(refused) == (409, "not_your_turn")
        assert match.view()["state"] == ok(landed)["state"]


def test_one_key_sent_many_times_at_once_draws_once(api, other_api):
    match = api.create()
    sides = [match, match.via(other_api)] * 4
    answers = at_once([partial(side.send, 0, {"type": "draw"}, key="k") for side in sides])
    assert all(ok(answer) == ok(answers[0]) for answer in answers)
    assert match.types().count("drew") == 1


def test_one_key_sent_many_times_at_once_creates_one_match(app, other_api):
    body, sides = {"game": "macaryoshka", "seats": people(2)}, [app, other_api.bearing(app.token)]
    answers = at_once([partial(side.post, "/v1/matches", body, key="k") for side in sides * 4])
    assert all(ok(answer, 201) == ok(answers[0], 201) for answer in answers)
    assert len(ok(app.get("/v1/matches"))["matches"]) == 1


def test_of_ten_people_racing_for_the_last_seat_one_gets_it(api, other_api):
    code = api.create(seats=[{"name": "Ada"}, {"open": True}]).created["join_code"]
    joins = [
        partial(side.post, "/v1/joins", {"code": code, "name": f"P{n}"}, key=str(uuid.uuid4()))
        for n, side in enumerate([api, other_api] * 5)
    ]
    seated, *others = sorted(at_once(joins), key=lambda answer: answer.status_code)
    assert ok(seated, 201)["status"] == "active"
    assert [refusal(other) for other in others] == [(409, "seat_taken")] * 9


def test_however_many_ask_for_a_rematch_there_is_one(app, other_api):
    match = app.create()
    match.act(0, "resign")
    asks = [
        partial(side.post, f"{match.path}/rematch", token=token)
        for side in (app, other_api)
        for token in (*match.tokens, app.token)
    ]
    assert {ok(answer, 201)["id"] for answer in at_once(asks)} == {match.view()["rematch"]}
    assert len(ok(app.get("/v1/matches"))["matches"]) == 2
