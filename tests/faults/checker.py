"""Holds what the clients were told against what the service kept."""

import json
from datetime import datetime
from typing import NamedTuple

from service.exports.verification import Differs, NotAnExport, read_export, verify
from tests.faults import meeting

LONGEST_WAIT_SECONDS = 10
CATCH_UP_FACTOR = 3
_REDIS_IS_DEAD = ("kill_redis", "tear_write", "restart_redis")


class Breach(NamedTuple):
    rule: str
    detail: str


class Wait(NamedTuple):
    seconds: float
    """Less any time in which Redis was dead."""
    faults: list[str]
    """Those that struck, or whose victims were not yet back, while it lasted."""


def breaches(ledger, longest_wait=LONGEST_WAIT_SECONDS):
    found = [Breach("mishap", each) for each in ledger.mishaps]
    for played in ledger.matches:
        for rule, detail in _of_match(played, ledger, longest_wait):
            found.append(Breach(rule, f"Match {played.id}: {detail}"))
    found += [Breach("result", detail) for detail in of_results(ledger)]
    found += [Breach("meeting", detail) for detail in meeting.breaches(ledger.met)]
    if ledger.rebuilt:
        found.append(Breach("result", f"A rebuild changed {ledger.rebuilt} ratings."))
    slowest = max(catching_up(ledger), default=0)
    if slowest > CATCH_UP_FACTOR * longest_wait:
        found.append(Breach("wait", f"A result came {slowest:.1f} s after it could have."))
    return found


def of_results(ledger):
    """Each player has one result for each of their matches, and a rating that sums them."""
    for player_id, held in ledger.players.items():
        owed = sorted(each.id for each in ledger.matches if player_id in each.player_ids)
        if sorted(each["match_id"] for each in held["results"]) != owed:
            yield f"{player_id} played {len(owed)} matches, and has {len(held['results'])} results."
        for rating in held["player"]["ratings"]:
            changes = [r["rating_change"] for r in held["results"] if r["pool"] == rating["pool"]]
            if (rating["matches"], rating["rating"]) != (len(changes), 1500 + sum(changes)):
                yield f"{player_id}'s rating is not the sum of their results: {rating}."
        if sum(each["matches"] for each in held["player"]["totals"]) != len(owed):
            yield f"{player_id}'s totals do not count {len(owed)} matches."


def catching_up(ledger):
    """For each result: the time from its match's end, or the database's return, to its record."""
    outages = [fault for fault in ledger.faults if "database" in fault.kind]
    for played in ledger.matches:
        if played.export and (recorded := ledger.recorded.get(played.id)):
            ended = datetime.fromisoformat(played.export["steps"][-1]["at"]).timestamp()
            back = (fault.end for fault in outages if ended < fault.end and fault.start < recorded)
            yield max(recorded - max([ended, *back]), 0)


def _of_match(played, ledger, longest_wait):
    if not played.export or played.export["status"] != "finished":
        yield "unfinished", "it did not finish."
        return
    yield from _actions(played)
    try:
        verify(read_export(json.dumps(played.export).encode()))
    except (Differs, NotAnExport) as error:
        yield "unverified", str(error)
    version = played.export["version"]
    if played.streamed != played.seat_events or len(played.streamed) != version:
        yield "stream", f"it has {version} events, and its stream brought {_ids(played.streamed)}."
    if missing := undelivered(played, ledger):
        yield "webhook", f"events {_ids(missing)} were never delivered."
    owed = {each["id"]: each for each in played.owed_to_webhook}
    if wrong := [e for e in ledger.delivered.get(played.id, ()) if owed.get(e["id"]) != e]:
        yield "webhook", f"events {_ids(wrong)} were delivered, and are not the log's."
    for seconds, faults in waits(played, ledger):
        if faults and seconds > longest_wait:
            yield "wait", f"it waited {seconds:.1f} s for a worker, through {', '.join(faults)}."


def _actions(played):
    """An answer of 200 names the version just after its action: one step of the log, its own."""
    logged = {
        step["events"][-1]["id"]: step["command"]
        for step in played.export["steps"][1:]
        if step["command"]["type"] == "act" and not step["command"].get("bot")
    }
    for answer in played.answers:
        if answer.status == 200:
            if _is(answer, logged.get(answer.version)):
                del logged[answer.version]
            else:
                yield "lost", f"{answer} is not in the log."
    for version, command in logged.items():
        refused = any(each.status != 200 and _is(each, command) for each in played.answers)
        why = "was refused, or applied twice" if refused else "was applied twice"
        yield "unacknowledged", f"{command} at version {version} {why}."


def _is(answer, command):
    """The log fills in an action's defaults."""
    same_seat = command and command["seat"] == answer.seat
    return same_seat and all(command["action"].get(k) == v for k, v in answer.action.items())


def undelivered(played, ledger):
    got = {each["id"] for each in ledger.delivered.get(played.id, ())}
    return [each for each in played.owed_to_webhook if each["id"] not in got]


def waits(played, ledger):
    """From each step that calls for a worker to the worker's own, or to a deadline instead."""
    since = previous = None
    for step in played.export["steps"]:
        command, last = step["command"] or {}, step["events"][-1]
        if command.get("type") == "extend":
            continue
        at = datetime.fromisoformat(step["at"]).timestamp()
        by_worker = command.get("bot") or command.get("type") == "resolve"
        owed = last["type"] == "resolving_began" or set(last["waiting_for"]) & set(played.bots)
        if by_worker or (since and not owed):
            # A bot that stands in for a late person is owed from the step before.
            yield _wait(since or previous, at, ledger.faults)
            since = None
        since, previous = (since or at) if owed else None, at


def _wait(start, end, faults):
    met = [each for each in faults if each.start <= end and start <= each.end]
    dead = sum(min(end, f.end) - max(start, f.start) for f in met if f.kind in _REDIS_IS_DEAD)
    return Wait(end - start - dead, [each.kind for each in met])


def _ids(events):
    return [each["id"] for each in events]
