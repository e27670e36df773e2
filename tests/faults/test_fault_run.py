"""The short form of the fault run, and the checker's eye for each kind of loss."""

import math
from copy import deepcopy
from datetime import datetime, timedelta

import pytest

from tests.faults import checker
from tests.faults.faults import FAULTS, dealt
from tests.faults.ledger import Fault, Ledger
from tests.faults.rig import Rig
from tests.faults.run import Run
from tests.support.servers import House


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with House(tmp_path_factory.mktemp("faults")) as house:
        rig = Rig(house)
        return Run(house, rig.ports, tables=3).play(8, dealt(rig, len(FAULTS), seed=1))


@pytest.fixture
def ledger(sound):
    """The run's first game of Macaryoshka against a bot, to tamper with."""
    played = next(each for each in sound.matches if each.bots == [1] and each.answers)
    return deepcopy(Ledger([played], delivered={played.id: sound.delivered[played.id]}))


def broken_rules(ledger, longest_wait=math.inf):
    """How long a wait may be is a matter of speed, which only the command judges."""
    return {breach.rule for breach in checker.breaches(ledger, longest_wait)}


def test_nothing_is_lost_through_one_fault_of_each_kind(sound):
    assert checker.breaches(sound, longest_wait=math.inf) == []
    assert sorted(fault.kind for fault in sound.faults) == sorted(FAULTS)
    assert len({played.game for played in sound.matches}) == 2
    assert "no answer" in sound.retries


@pytest.mark.parametrize("slip", [list.pop, lambda results: results.append(results[-1])])
def test_a_result_must_count_exactly_once(sound, slip):
    ledger = deepcopy(sound)
    slip(next(held["results"] for held in ledger.players.values() if held["results"]))
    assert broken_rules(ledger) == {"result"}


@pytest.mark.parametrize(
    "slip",
    [
        lambda met: met.matches.pop(),
        lambda met: met.seeks.remove(next(each for each in met.seeks if each["match_id"])),
        lambda met: met.tournaments[0]["rounds"].append(met.tournaments[0]["rounds"][0]),
    ],
    ids=["a match is missing", "a match is an orphan", "a round is paired twice"],
)
def test_each_paired_seat_must_have_one_seek_or_one_table(sound, slip):
    ledger = Ledger(met=deepcopy(sound.met))
    slip(ledger.met)
    assert broken_rules(ledger) == {"meeting"}


def first_acknowledged(played):
    return next(place for place, answer in enumerate(played.answers) if answer.status == 200)


def test_an_action_acknowledged_twice_needs_two_places_in_the_log(ledger):
    (played,) = ledger.matches
    played.answers.append(played.answers[first_acknowledged(played)])
    assert broken_rules(ledger) == {"lost"}


def test_a_refused_action_may_not_be_in_the_log(ledger):
    (played,) = ledger.matches
    place = first_acknowledged(played)
    played.answers[place] = played.answers[place]._replace(status=409, version=None)
    assert broken_rules(ledger) == {"unacknowledged"}


def test_a_match_must_finish(ledger):
    ledger.matches[0].export = None
    assert broken_rules(ledger) == {"unfinished"}


def test_an_export_must_verify(ledger):
    ledger.matches[0].export["result"]["winners"] = []
    assert broken_rules(ledger) == {"unverified"}


@pytest.mark.parametrize("slip", [list.pop, list.reverse, lambda events: events.append(events[-1])])
def test_a_stream_must_bring_each_event_once_and_in_order(ledger, slip):
    slip(ledger.matches[0].streamed)
    assert broken_rules(ledger) == {"stream"}


def test_a_webhook_must_get_each_event_and_may_get_it_again(ledger):
    (events,) = ledger.delivered.values()
    events += events
    assert broken_rules(ledger) == set()
    events[:] = [each for each in events if each["type"] != "match_finished"]
    assert broken_rules(ledger) == {"webhook"}


def test_a_wait_for_a_worker_counts_unless_redis_was_dead(ledger):
    (played,) = ledger.matches
    steps = played.export["steps"]
    place = next(n for n, step in enumerate(steps) if (step["command"] or {}).get("bot"))
    struck = datetime.fromisoformat(steps[place]["at"]).timestamp()
    for step in steps[place:]:
        step["at"] = (datetime.fromisoformat(step["at"]) + timedelta(hours=1)).isoformat()
    ledger.faults = [Fault("kill_worker", struck, struck + 3600)]
    assert "wait" in broken_rules(ledger, longest_wait=1800)
    ledger.faults = [Fault("kill_redis", struck, struck + 3600)]
    assert "wait" not in broken_rules(ledger, longest_wait=1800)
