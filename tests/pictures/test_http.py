"""Asking the service for a picture."""

from concurrent.futures import ThreadPoolExecutor

from tests.pictures.scenes import checked_svg, checked_text, offered
from tests.support.client import MAMIE, Match, ok, refusal

JSON, TEXT, SVG = "application/json", "text/plain", "image/svg+xml"
PLACE = {"type": "place", "colour": "pink", "area": "B2"}


def see(match, seat=None, headers=(), **params):
    token = match.client.token if seat is None else match.tokens[seat]
    return match.client.get(match.path, token=token, headers=headers, params=params)


def both(match, seat=None, **params):
    text, svg = (see(match, seat, format=form, **params).content for form in ("text", "svg"))
    return checked_text(text.decode()), checked_svg(svg.decode())


def media(response):
    return response.headers["Content-Type"].partition(";")[0]


def test_format_wins_over_accept_and_json_wins_ties(api):
    match = api.create()
    expected = {
        None: JSON,
        "*/*": JSON,
        "text/html": JSON,
        ";;q=,": JSON,
        "text/plain, */*": JSON,
        "text/plain, application/json; charset=utf-8": JSON,
        "text/html,application/xhtml+xml,image/avif,image/webp,*/*;q=0.8": JSON,
        "text/plain;q=0": JSON,
        "Text/Plain; charset=utf-8": TEXT,
        "text/*": TEXT,
        "application/json;q=0.5, text/plain": TEXT,
        "image/avif,image/webp,image/svg+xml,image/*,*/*;q=0.8": SVG,
    }
    assert {each: media(see(match, headers={"Accept": each})) for each in expected} == expected
    for form, kind in (("json", JSON), ("svg", SVG)):
        assert media(see(match, headers={"Accept": TEXT}, format=form)) == kind
    assert refusal(see(match, format="png")) == (422, "invalid_request")


def test_an_svg_is_served_inert(api):
    headers = see(api.create(), format="svg").headers
    assert headers["Content-Security-Policy"] == "default-src 'none'; sandbox"
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_match_can_be_played_on_its_text_alone(api):
    match = api.create()
    for _ in range(300):
        texts = [see(match, seat, format="text").text for seat in (0, 1)]
        seat = next((seat for seat in (0, 1) if offered(texts[seat])), None)
        if seat is None:
            break
        answer = match.send(seat, offered(texts[seat])[-1], headers={"Accept": TEXT})
        assert (answer.status_code, media(answer)) == (200, TEXT)
    winner = match.until_status("finished")["result"]["winners"][0]
    assert all(f"Won by Player {winner}" in picture for picture in both(match))


def test_each_format_has_its_own_etag_and_all_serve_if_match(api):
    match = api.create()
    tags = {form: see(match, 0, format=form).headers["ETag"] for form in ("json", "text", "svg")}
    for form in tags:
        for held, tag in tags.items():
            answer = see(match, 0, {"If-None-Match": tag}, format=form)
            assert answer.status_code == (304 if held == form else 200)
    ok(match.send(0, {"type": "draw"}, headers={"If-Match": tags["svg"]}))
    late = match.send(0, PLACE, headers={"If-Match": tags["text"]}, params={"format": "text"})
    assert refusal(late) == (412, "version_mismatch")


def test_the_past_has_its_own_last_move_and_forgets_an_erased_name(app):
    match = app.create()
    version = ok(match.send(0, PLACE))["version"]
    match.act(1, "place", colour="mint", area="D4")
    assert all("Player 0 placed pink on B2" in picture for picture in both(match, at=version))
    held = {
        form: {"If-None-Match": see(match, format=form, at=version).headers["ETag"]}
        for form in ("json", "svg")
    }

    def statuses():
        return [see(match, None, held[form], format=form, at=version).status_code for form in held]

    assert statuses() == [304, 304]
    ok(app.delete(f"{match.path}/seats/0/player"), 204)
    assert statuses() == [200, 200]
    for picture in both(match, at=version):
        assert "Seat 0 placed pink on B2" in picture and "Player 0" not in picture


def test_a_long_poll_answers_with_a_picture_of_the_new_version(api):
    match = api.create()
    with ThreadPoolExecutor(1) as threads:
        poll = threads.submit(see, match, 1, format="text", after=match.created["version"], wait=30)
        ok(match.send(0, PLACE))
        assert "Your turn, as mint" in poll.result().text


def test_a_lobby_shows_its_code_only_to_those_whose_view_has_it(app, api):
    match = app.create(MAMIE, [{"name": "Ada"}, {"bot": "easy"}, {"open": True}])
    code = match.created["join_code"]
    for picture in both(match, 0):
        assert code in picture and "Waiting for 1 more player." in picture
    spectators = both(Match(api, match.created))
    assert all("Easy bot" in picture and code not in picture for picture in spectators)
    ok(app.post(f"{match.path}/abort"))
    assert all("Aborted by its app." in picture for picture in both(match))


def test_a_slate_stays_secret_even_when_the_match_is_aborted_during_a_vote(app):
    match = app.create(MAMIE, 3, sandbox={"letters": "M", "clock": "manual"})
    match.act(0, "start_round")
    match.act(0, "write", answers={"1": "Mango", "2": "Marzipan"})
    match.advance(120)
    match.act(1, "challenge", entry="r1c1e1")
    assert "closing in 30 s" in both(match, 2)[0]
    ok(app.post(f"{match.path}/abort"))
    for seat in (0, 1, None):
        for picture in both(match, seat):
            assert ("Mango" in picture, "Marzipan" in picture) == (True, seat == 0)
