"""Seeks and tournaments that go on through the faults, in an app of their own."""

import time
from collections import Counter
from dataclasses import dataclass, field

from tests.faults.caller import GaveUp

SEEKERS, ENTRANTS, ROUNDS = 4, 7, 3
_STALL_SECONDS = 90


@dataclass
class Met:
    seeks: list[dict] = field(default_factory=list)
    """Each as it ended, with the status of any cancel as `cancel`."""
    tournaments: list[dict] = field(default_factory=list)
    matches: list[dict] = field(default_factory=list)
    """Every match that the app has once the run is over."""


def _posted(caller, path, body=None):
    status, answer = caller.post(path, body or {})
    if status >= 300:
        raise GaveUp(f"POST {path} answered {status}: {answer}")
    return answer


def seek(caller, dice, player_id, met):
    """Seek once, perhaps cancel, and end any match that comes of it."""
    body = {"game": "macaryoshka", "player_id": player_id, "name": "Seeker", "expires_in": 3}
    path = f"/v1/seeks/{_posted(caller, '/v1/seeks', body)['id']}"
    time.sleep(dice.uniform(0, 0.4))
    cancel = caller.delete(path) if dice.random() < 0.4 else None
    while (ended := caller.get(f"{path}?wait=4"))["status"] == "waiting":
        pass
    met.seeks.append(ended | {"cancel": cancel})
    if ended["match_id"]:
        caller.post(f"/v1/matches/{ended['match_id']}/abort", {})
    time.sleep(dice.uniform(0.5, 2))


def hold_tournament(caller, dice, met):
    body = {"name": "Open", "game": "macaryoshka", "rounds": ROUNDS}
    path = f"/v1/tournaments/{_posted(caller, '/v1/tournaments', body)['id']}"
    for number in range(ENTRANTS):
        _posted(caller, f"{path}/entrants", {"player_id": f"entrant-{number}", "name": "Entrant"})
    shown, moved, played = _posted(caller, f"{path}/start"), time.monotonic(), 0
    while shown["status"] == "active":
        for table in (table for each in shown["rounds"][played:] for table in each["tables"]):
            seat = {"Parlour-Seat": str(dice.randrange(2))}
            caller.post(f"/v1/matches/{table['match_id']}/actions", {"type": "resign"}, seat)
            moved = time.monotonic()
        if time.monotonic() - moved > _STALL_SECONDS:
            raise GaveUp(f"{path} stood still for {_STALL_SECONDS} s.")
        time.sleep(0.7)
        played, shown = len(shown["rounds"]), caller.get(path)
    met.tournaments.append(shown)


def collect(caller, met):
    cursor = ""
    while cursor is not None:
        page = caller.get(f"/v1/matches?limit=200{cursor}")
        met.matches += page["matches"]
        cursor = page["next_cursor"] and f"&cursor={page['next_cursor']}"


def breaches(met):
    """Every seat of every match is accounted for by exactly one seek, or one table."""
    owed = Counter((each["match_id"], each["player_id"]) for each in met.seeks if each["match_id"])
    for each in met.seeks:
        if each["cancel"] and (each["cancel"] == 409) != bool(each["match_id"]):
            yield f"A cancel's answer is at odds with its seek: {each}."
    for shown in met.tournaments:
        players = {each["entrant_id"]: each["player_id"] for each in shown["standings"]}
        points = sum(each["points"] for each in shown["standings"])
        if (len(shown["rounds"]), points) != (ROUNDS, ROUNDS * (ENTRANTS + 1) // 2):
            yield f"Tournament {shown['id']} has {len(shown['rounds'])} rounds and {points} points."
        for each in shown["rounds"]:
            seats = [(t["match_id"], entrant) for t in each["tables"] for entrant in t["entrants"]]
            owed.update((match_id, players[entrant]) for match_id, entrant in seats)
            if sorted([*(entrant for _, entrant in seats), *each["byes"]]) != sorted(players):
                yield f"A round of {shown['id']} does not have each entrant once: {each}."
    held = Counter((m["id"], seat["player_id"]) for m in met.matches for seat in m["seats"])
    yield from (f"No seek or table has the seat {each}." for each in held - owed)
    yield from (f"No match has the seat {each}, or it was given twice." for each in owed - held)
