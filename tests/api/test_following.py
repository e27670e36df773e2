"""Long-polls and streams."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.support.client import MAMIE, at_once, ok, refusal
from tests.support.word_tables import slate, writing


def test_a_long_poll_never_misses_a_write_that_races_it_on_another_process(api, other_api):
    match = writing(api)
    version = match.view()["version"]
    for draft in range(25):
        poll = partial(match.via(other_api).view, 1, after=version, wait=60)
        write = partial(match.act, 0, "write", answers=slate(f"M{draft}"))
        polled, written = at_once([poll, write])
        assert polled["version"] == written["version"] > version
        version = written["version"]


def test_a_long_poll_gives_the_unchanged_view_when_its_time_is_up(api):
    match = api.create()
    version = match.created["version"]
    assert match.view(after=version, wait=0.1)["version"] == version
    assert match.events(after=version, wait=0.1) == []


def test_events_can_be_long_polled_and_paged(api):
    match = api.create()
    with ThreadPoolExecutor() as threads:
        polled = threads.submit(match.events, after=2, wait=60)
        match.act(0, "draw")
    assert [event["type"] for event in polled.result()] == ["drew"]
    page = ok(api.get(f"{match.path}/events?after=1&limit=1"))
    assert ([event["id"] for event in page["events"]], page["version"]) == ([2], 3)


def test_two_streams_on_one_token_get_the_whole_match_from_another_process(api, other_api):
    match = api.create(seats=[{"name": "Ada"}, {"bot": "easy"}])
    far = match.via(other_api)
    with far.stream(0) as one, far.stream(0) as two:
        match.play_out()
        for stream in (one, two):
            frames = [frame for frame in stream if frame[0] != ":"]
            assert frames.pop() == ("end", {"reason": "match_over"})
            assert [data for _, data in frames] == match.events(0)


def test_a_stream_resumes_with_no_gap_and_no_repeat(api):
    match = api.create()
    for _ in range(4):
        match.step()
    with match.stream(0, resume=3, after=0) as stream:
        version = match.step()["version"]
        assert [event["id"] for event in stream.through(version)] == list(range(4, version + 1))


def test_a_stream_that_has_seen_the_end_is_told_not_to_come_back(api):
    match = api.create()
    version = match.act(0, "resign")["version"]
    with match.stream(resume=version) as done, match.stream(resume=version - 1) as short:
        assert done.response.status_code == 204
        assert short.next()["type"] == "match_finished"


def test_a_quiet_stream_has_heartbeats(api):
    with api.create().stream() as stream:
        stream.through(2)
        assert [stream.next(":"), stream.next(":")] == ["heartbeat"] * 2


def test_a_stream_shows_each_seat_its_own_secrets_and_views(api):
    match = writing(api)
    with match.stream(0, views="true") as mine, match.stream(1) as theirs:
        version = mine.next("view")["version"]
        theirs.through(version)
        written = match.act(0, "write", answers=slate("Mango"))
        assert (mine.next()["answers"], theirs.next()["answers"]) == ({"1": "Mango"}, None)
        assert mine.next("view") == written


def test_a_ticket_follows_a_seat_and_does_nothing_else(app):
    match, other = app.create(MAMIE, private=True), app.create(MAMIE, private=True)
    ticket = ok(app.post(f"{match.path}/tickets", token=match.tokens[0]), 201)
    assert match.tokens[0] not in ticket["url"]
    match.act(0, "start_round")
    version = match.act(0, "write", answers=slate("Mine"))["version"]
    with match.stream(ticket=ticket["ticket"]) as stream:
        assert stream.through(version)[-1]["answers"] == {"1": "Mine"}

    as_token = app.post(f"{match.path}/actions", {"type": "lock"}, token=ticket["ticket"])
    elsewhere = app.get(ticket["url"].replace(match.id, other.id), token=None)
    as_other_seat = app.get(ticket["url"].replace("ticket=0.", "ticket=1."), token=None)
    ok(app.post(f"{match.path}/seats/0/token"))
    for answer in (as_token, elsewhere, as_other_seat, app.get(ticket["url"], token=None)):
        assert refusal(answer) == (401, "invalid_token")
