"""Commit 62ed443 itself stores matches and queues jobs, and this code plays on beside it."""

from types import SimpleNamespace

import pytest

from service.exports.verification import read_export, verify
from service.storage.queues import BOTS, REFEREE, WEBHOOKS
from tests.formats.playing import assert_same, play_out
from tests.support import release
from tests.support.client import MAMIE, Client, ok, people
from tests.support.receiver import Receiver
from tests.support.servers import House, eventually
from tests.support.vectors import CASES, seat_count

VERSUS_BOT = [{"bot": "easy"}, *people(1)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with House(tmp_path_factory.mktemp("upgrade"), webhook_private_targets=True) as house:
        source, key = release.source_of(release.FIRST), house.app_key()
        old, new = house.api(source=source), house.api()
        assert "service.api.server" in old.commands()
        yield SimpleNamespace(
            house=house, source=source, old=Client(old.url, key), new=Client(new.url, key)
        )


def assert_verifies(match):
    verify(read_export(match.client.get(f"{match.path}/export").content))


def test_its_matches_receipts_and_queued_jobs_are_taken_up(site):
    old, new = site.old, site.new
    with Receiver() as receiver:
        receiver.subscribe(old, "match_created")
        board = old.create(seats=VERSUS_BOT)
        words = old.create(MAMIE, [*people(2), {"bot": "easy"}], options={"rounds": 1})
        words.step()
        case = next(case for case in CASES if "no_medium, ranked by larges" in case["name"])
        ranked = old.create(seats=seat_count(case), **{k: case[k] for k in ("options", "sandbox")})
        view = ok(ranked.send(case["steps"][0]["seat"], case["steps"][0]["action"]))
        hinted = old.create(sandbox={})
        hint = old.post(f"{hinted.path}/hints", seat=0).headers["Location"]
        first = ok(hinted.send(0, {"type": "draw"}, key="draw"))
        depths = site.house.runtime.queues.depths()
        assert view["status"] == "resolving"
        assert depths[BOTS] and depths[REFEREE] and depths[WEBHOOKS]

        # With no ticker yet, only the jobs that the old release queued can do this.
        workers = [site.house.worker("bots", "webhooks")]
        eventually(lambda: ok(new.get(hint, seat=0))["status"] == "done")
        eventually(lambda: len(receiver.messages()) >= 4)
        workers.append(site.house.worker("referee"))
        assert_same(first, ok(hinted.via(new).send(0, {"type": "draw"}, key="draw")))
        for match in (board, words, ranked):
            play_out(match.via(new))
            assert_verifies(match.via(new))
    for worker in workers:
        assert '"level":"error"' not in worker.output
        worker.kill()


def test_the_two_play_one_match_in_turn_and_follow_each_other(site):
    worker = site.house.worker("referee", source=site.source)
    match = site.new.create()
    sides = match.via(site.old), match
    with sides[0].stream(0, views="true") as old, sides[1].stream(0, views="true") as new:
        turn = 0
        while sides[turn % 2].step():
            turn += 1
        events, final = match.events(0), match.view(0)
        for stream in (old, new):
            heard = list(stream)
            assert [data for name, data in heard if name == "message"] == events
            assert [data for name, data in heard if name == "view"][-1]["state"] == final["state"]
    assert turn > 20
    assert_verifies(match)
    worker.kill()


def test_it_leaves_alone_a_match_whose_terms_it_would_drop(site):
    edited = site.new.create()
    ok(site.new.patch(f"{edited.path}/seats/0", {"name": "Ada"}))
    invited = site.new.create(seats=[*people(1), {"name": "Bo", "invited": True}])
    for match in (site.new.create(rematch="all"), invited, edited):
        assert site.old.get(match.path).status_code == 503
