import json

from tests.support.client import MAMIE, ok, refusal
from tests.support.receiver import Receiver
from tests.support.word_tables import CARD, hand_in, pass_through, slate

SEED, HIDDEN_CARD, MARKER = "seedmarker", "Cardmarker", "Mslatemarker"


def all_that_is_shown(match, seat):
    """To a seat or, for None, to the app: every route that tells anything, and some refusals."""
    client, version = match.client, match.view()["version"]
    token = client.token if seat is None else match.tokens[seat]
    paths = [
        *(f"{match.path}?format={form}" for form in ("json", "text", "svg")),
        *(f"{match.path}?at={at}" for at in range(1, version + 1)),
        *(f"{match.path}/events", f"{match.path}/export", "/v1/matches"),
    ]
    answers = [client.get(path, token=token) for path in paths]
    for action in ({"type": "challenge", "entry": "r1c2e1"}, {"type": "pass", "category": 2}):
        answers.append(client.post(f"{match.path}/actions", action, token=token))
    with match.stream(seat, views="true") as stream:
        streamed = [stream.through(version), stream.next("view")]
    return json.dumps([streamed, *(f"{each.headers} {each.text}" for each in answers)])


def test_a_slate_the_card_and_the_seed_show_nowhere_before_their_time(app):
    with Receiver().subscribe(app) as receiver:
        sandbox = {
            "seed": SEED,
            "clock": "manual",
            "letters": "M",
            "cards": [[HIDDEN_CARD, *CARD[1:]]],
        }
        match = app.create(MAMIE, 3, options={"rounds": 1}, sandbox=sandbox)
        for seat in (None, 0, 1):
            shown = all_that_is_shown(match, seat)
            assert HIDDEN_CARD not in shown
            assert SEED not in shown

        match.act(0, "start_round")
        hand_in(match, {0: ["Mango", MARKER], 1: [], 2: []})
        assert MARKER in all_that_is_shown(match, 0)
        for seat in (None, 1):
            shown = all_that_is_shown(match, seat)
            assert HIDDEN_CARD in shown
            assert "Mango" in shown
            assert MARKER not in shown
            assert SEED not in shown
        sent = json.dumps(receiver.messages(match.view()["version"]))
        assert not any(secret in sent for secret in (MARKER, SEED, *match.tokens, app.token))

    pass_through(match)
    assert MARKER in json.dumps(match.view(1))
    assert match.export()["seed"] == SEED


def test_a_secret_event_keeps_its_number(api):
    match = api.create(MAMIE, 2)
    match.act(0, "start_round")
    version = match.act(0, "write", answers=slate("Anything"))["version"]
    mine, theirs = match.events(0), match.events(1)
    assert [event["id"] for event in theirs] == list(range(1, version + 1))
    assert (mine[-1]["answers"], theirs[-1]["answers"]) == ({"1": "Anything"}, None)


def test_a_private_match_shows_itself_to_its_seats_and_its_app_alone(api, app):
    match = app.create(private=True)
    for path in (match.path, f"{match.path}/events", f"{match.path}/export"):
        assert refusal(api.get(path)) == (404, "not_found")
    assert (match.view(1)["you"], match.view()["you"]) == (1, None)


def test_a_player_id_is_shown_to_its_app_and_its_seat_alone(api, app):
    match = app.create(seats=[{"name": "Ada", "player_id": "a"}, {"name": "Bo", "player_id": "b"}])

    def ids(view):
        return [seat["player_id"] for seat in view["seats"]]

    assert ids(match.view()) == ["a", "b"]
    assert ids(match.view(1)) == [None, "b"]
    assert ids(ok(api.get(match.path))) == [None, None]
